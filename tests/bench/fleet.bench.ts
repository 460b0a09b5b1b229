import { expect, test } from '@playwright/test';
import { linkSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FakeMac } from '../fake-mac/fake-mac';
import { castellan, CLI, startProgram } from '../support/cli';
import { folderOf, removeScratchFolders, scratchFile, scratchFolder } from '../support/scratch';
import { macOfToday } from '../support/storage';
import { fullSizeFeed } from './full-size-feed';
import { alternate, elapsedMs, printRatio } from './measure';

// Peak memory mostly shows how lazily V8 collects, so what survives a collection is sampled too.
const REPORT_MEMORY = `
  let heldBytes = 0;
  const sample = () => { gc(); heldBytes = Math.max(heldBytes, process.memoryUsage().heapUsed); };
  if (globalThis.gc) setInterval(sample, 250).unref();
  process.on('exit', () =>
    console.error(JSON.stringify({ peakMb: process.resourceUsage().maxRSS / 1024, heldMb: heldBytes / 2 ** 20 })));`;

test.afterAll(removeScratchFolders);

const BARE_LOOP = `
  const { readdirSync, readFileSync } = require('node:fs');
  for (const name of readdirSync(process.argv[1])) JSON.parse(readFileSync(process.argv[1] + '/' + name, 'utf8'));`;
/** About three days' worth, as Macs are not captured at the same moment. */
const EDITIONS = 20;

/** Captures of one Mac that each hold another edition of SOFA's feed. */
async function captures() {
  const file = join(scratchFolder(), 'mac.json');
  await castellan(['capture', file, '--feed', folderOf(fullSizeFeed())], new FakeMac(macOfToday()));
  return Array.from({ length: EDITIONS }, (_, edition) => {
    const snapshot = JSON.parse(readFileSync(file, 'utf8'));
    const feed = snapshot.reference['macos_data_feed.json'];
    const sofa = JSON.parse(feed.text);
    sofa.LastCheck = new Date(Date.parse(sofa.LastCheck) - edition * 60_000).toISOString();
    feed.text = JSON.stringify(sofa);
    return scratchFile('mac.json', JSON.stringify(snapshot, null, 1));
  });
}

test('many snapshots', async () => {
  const files = await captures();
  const reporter = scratchFile('memory.cjs', REPORT_MEMORY);
  function folderWith(count) {
    const folder = scratchFolder();
    for (let index = 0; index < count; index += 1)
      linkSync(files[index % EDITIONS], join(folder, `${index}.json`));
    return { folder, count };
  }
  const [hundred, thousand] = [folderWith(100), folderWith(1000)];

  async function table({ folder, count }, flags = [], nodeFlags = []) {
    const node = [process.execPath, ...nodeFlags, '--require', reporter];
    const result = await startProgram([...node, CLI, 'status', '--json', ...flags, '--snapshot', folder])
      .done;
    return { result, count };
  }
  function memoryOf({ result, count }) {
    expect(result.json().macs.filter(({ isReadable }) => isReadable)).toHaveLength(count);
    return JSON.parse(result.stderr);
  }

  const bare = () => elapsedMs(() => startProgram([process.execPath, '-e', BARE_LOOP, thousand.folder]).done);
  for (const flags of [[], ['--all']]) {
    const times = await alternate(7, () => elapsedMs(() => table(thousand, flags)), bare);
    printRatio(`1,000 snapshots ${flags} against a bare loop`, times, 2);
  }
  for (const [figure, nodeFlags] of Object.entries({ peakMb: [], heldMb: ['--expose-gc'] })) {
    const measure = async (macs) => [memoryOf(await table(macs, ['--all'], nodeFlags))[figure]];
    const figures = { ours: await measure(thousand), baseline: await measure(hundred) };
    printRatio(`1,000 snapshots against 100, ${figure}`, figures, 1.5, 'MB');
  }
});
