// Vitest's global set-up. Some builds of Node, conda's among them, have no start-up snapshot, which doubles the cost of
// each of some thousand runs of the command line. This makes one that holds nothing but Node's own modules.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { removeScratchFolders, scratchFile, scratchFolder } from './scratch';

const PRELOAD = "['crypto', 'fs/promises', 'net', 'os', 'stream', 'timers/promises'].forEach(require)";

export default function makeNodeSnapshot() {
  if (process.config.variables.node_use_node_snapshot) return undefined;
  const blob = join(scratchFolder(), 'node.blob');
  const script = scratchFile('preload.cjs', PRELOAD);
  execFileSync(process.execPath, ['--snapshot-blob', blob, '--build-snapshot', script]);
  process.env.CASTELLAN_TEST_NODE_SNAPSHOT = blob;
  return removeScratchFolders;
}
