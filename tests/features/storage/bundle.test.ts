import { statfsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bundleFindings } from '../../../electron/features/storage/bundle-advice';
import { readBundle } from '../../../electron/features/storage/read-bundle';
import { createSnapshotHost } from '../../../electron/host/snapshot-host';
import { plistText } from '../../../electron/macos/plist-text';
import { ATTACHED_IMAGES } from '../../../electron/macos/hdiutil';
import { MadeUpMac } from '../../../electron/samples/made-up-mac';
import { scratchFile, scratchFolder } from '../../support/scratch';
import { sparseBundle } from '../../support/storage';

const read = (path, mac = null) => readBundle(path, mac, new AbortController().signal);

test('a small bundle needs nothing, and its spare plist serves when the first is damaged', async () => {
  const info = plistText({
    'band-size': 8_388_608,
    size: 50e9,
    'diskimage-bundle-type': 'com.apple.diskimage.sparsebundle',
  });
  const report = await read(sparseBundle({ files: { 'Info.plist': '<pl', 'Info.bckup': info } }));
  expect(report).toMatchObject({
    bandBytes: 8_388_608,
    bandCount: 3,
    mostBands: 5961,
    realBytes: 196_608,
    usedBytes: null,
  });
  expect(report.findings.map(({ state, command }) => [state, command])).toEqual([
    ['pass', null],
    ['pass', null],
  ]);
});

test('a large one gets about 6,500 bands, in sectors, and keeps its encryption', async () => {
  const path = sparseBundle({ size: 3.74e12, files: { token: 'encrcdsa' } });
  const copy = path.replace('.sparsebundle', ' (575 MB bands).sparsebundle');
  expect((await read(path)).findings[0].command).toBe(
    `hdiutil convert '${path}' -format UDSB -encryption AES-256 -tgtimagekey 'sparse-band-size=1123800' -o '${copy}'`,
  );
  const backup = await read(
    sparseBundle({ size: 3.74e12, files: { 'com.apple.TimeMachine.MachineID.plist': '' } }),
  );
  expect(backup.findings[0]).toMatchObject({ state: 'info', command: null });
});

test.each([
  [100e9, 8_388_608, 'info', /^Larger bands may be faster.*one published test/, 'sparse-band-size=30048'],
  [100e9, 15_384_576, 'pass', /suit the bundle’s size/, null],
  [100e9, 2 ** 28, 'info', /^Smaller bands may be faster/, 'sparse-band-size=30048'],
  [1e9, 8_388_608, 'pass', /suit the bundle’s size/, null],
])('%d bytes in bands of %d are %s', async (size, bandBytes, state, summary, key) =>
  expect((await read(sparseBundle({ size, bandBytes }))).findings[0]).toMatchObject({
    state,
    summary: expect.stringMatching(summary),
    command: key && expect.stringContaining(key),
  }),
);

test.each([
  [null, 'unknown'],
  [10e9, 'info'],
  [48e9, 'pass'],
])('50 GB of bands around %s bytes: compacting is %s', (usedBytes, state) => {
  const [, compact] = bundleFindings(
    { path: '/a', bandBytes: 8e6, bandCount: 6250, mostBands: 12_500, realBytes: 50e9, usedBytes },
    [],
  );
  expect(compact).toMatchObject({ state, command: state === 'pass' ? null : 'hdiutil compact /a' });
});

test('what a mounted bundle holds comes from its volume', async () => {
  const [path, mountPoint] = [sparseBundle(), scratchFolder()];
  const images = [
    { 'image-path': path, 'system-entities': [{ 'dev-entry': '/dev/disk9' }, { 'mount-point': mountPoint }] },
  ];
  const { usedBytes } = await read(
    path,
    createSnapshotHost(new MadeUpMac().command(ATTACHED_IMAGES, plistText({ images })).snapshot()),
  );
  const { blocks, bfree, bsize } = statfsSync(mountPoint);
  // Other tests write to the same volume meanwhile.
  expect(Math.abs(usedBytes - (blocks - bfree) * bsize)).toBeLessThan(3e9);
});

test.each([
  [() => '/absent', 'it does not exist'],
  [() => scratchFile('a', ''), 'it is not a folder'],
  [scratchFolder, 'it has no Info.plist'],
  [() => sparseBundle({ bandBytes: 0 }), 'it has no Info.plist that describes'],
])('what is no bundle is refused: %#', (pathOf, cause) => expect(read(pathOf())).rejects.toThrow(cause));
