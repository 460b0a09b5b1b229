import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundleAll, writeManual } from '../setup/bundles.mjs';
import { buildHelper } from '../setup/helper.mjs';
import { PROJECT } from '../setup/shell.mjs';
import { DIST, MANIFEST } from './builder-config.mjs';

const DRIVER = 'node_modules/better-sqlite3';

const writeManifest = (folder, manifest) =>
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest, null, 2));

/** Lays out exactly what one target ships, away from out/, which keeps the build that the tests need. */
export function stageApp(platform, arch) {
  const stage = join(DIST, 'stage');
  rmSync(stage, { recursive: true, force: true });
  bundleAll({ out: join(stage, 'out'), isRelease: true });
  writeManual(join(stage, 'out'));
  buildHelper({
    target: platform === 'darwin' ? `darwin-${arch}` : 'host',
    output: join(stage, 'out/native/castellan-helper'),
  });

  for (const part of ['LICENSE', 'lib', `prebuilds/${platform}-${arch}.node`]) {
    cpSync(join(PROJECT, DRIVER, part), join(stage, DRIVER, part), { recursive: true });
  }
  // The driver's own dependency is a set of headers, needed only to compile it.
  const driver = JSON.parse(readFileSync(join(PROJECT, DRIVER, 'package.json'), 'utf8'));
  writeManifest(join(stage, DRIVER), { ...driver, dependencies: {}, devDependencies: {} });

  const { name, productName, version, description, license, type, main, dependencies } = MANIFEST;
  const author = `The ${productName} project`;
  writeManifest(stage, {
    name,
    productName,
    version,
    description,
    author,
    license,
    type,
    main,
    dependencies,
  });
  return stage;
}
