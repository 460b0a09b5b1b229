import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { suggestedBandBytes, typedImageSize } from '../../electron/api/images';
import { actionRequestSchema } from '../../electron/api/actions';
import * as files from '../../electron/features/images/files';
import { readImage } from '../../electron/features/images/guards';
import { imageBench } from '../support/image-bench';
import { attachedDisks } from '../support/images';
import { scratchFolder } from '../support/scratch';
import { sparseBundle } from '../support/storage';

const newImage = () => ({ name: 'create-image', path: join(scratchFolder(), 'A & B'), sizeBytes: 100e9 });
const beside = (path) => readdirSync(dirname(path));
const attach = (mac, path) => mac.set('images/9/path', `${path}\n`);

test.each([
  ['100GB', 100e9],
  [' 100 gb ', 100e9],
  ['1.5T', 1.5e12],
  ['100GiB', 100 * 2 ** 30],
])('%j is a size', (text, bytes) => expect(Math.abs(typedImageSize(text).bytes - bytes)).toBeLessThan(4096));

test.each(['', '100', '1,5T', '-1GB', '1e3GB', 'GB', '0GB', '1kB', '9000TB', '100 GB more'])(
  '%j is not',
  (text) => expect(typedImageSize(text).problem).toMatch(/^Give a size/),
);

test('bands are never below Apple’s size, nor above hdiutil’s limit', () =>
  expect([1e9, 100e9, 400e12].map((bytes) => suggestedBandBytes(bytes) / 512)).toEqual([
    16_384, 30_048, 16_777_216,
  ]));

test('the window cannot ask for an action on a path', () =>
  expect(actionRequestSchema.safeParse({ name: 'compact-image', path: '/a' }).success).toBe(false));

test('an image is created, resized, compacted and converted by the commands shown, with progress', async () => {
  const { mac, prepare, perform } = await imageBench();
  const ratios = new Set();
  async function act(request) {
    const action = await prepare(request);
    const result = await perform(action, { onProgress: ({ ratio }) => ratios.add(ratio) });
    for (const { argv } of action.plan.steps.filter((step) => step.argv))
      expect(mac.calls()).toContain(`hdiutil ${argv.slice(1).join(' ')}`);
    return result.summary;
  }
  const request = newImage();
  const path = `${request.path}.sparsebundle`;
  expect(await act(request)).toBe('Made A & B.sparsebundle, which holds up to 100 GB.');
  expect(await readImage(path)).toMatchObject({ mostBands: 6501 });
  expect(await act({ name: 'resize-image', path, sizeBytes: 400e9 })).toMatch(/^Resized.*400 GB\.$/);
  expect(await act({ name: 'compact-image', path })).toMatch(/freed nothing/);
  writeFileSync(`${path}/bands/1`, Buffer.alloc(65_536, 1));
  writeFileSync(`${path}/unused`, '1');
  expect(await act({ name: 'compact-image', path })).toMatch(/freed 65.5 kB/);
  mac.fault('detach-busy');
  expect(await act({ name: 'convert-image', path })).toMatch(/^Made A & B \(61.5 MB bands\)/);
  expect([beside(path).length, attachedDisks(mac)]).toEqual([2, []]);
  expect(ratios).toContain(49.376678 / 100);
});

test.each([
  ['Time Machine backup', () => sparseBundle({ files: { 'com.apple.TimeMachine.MachineID.plist': '' } })],
  [
    'is open as a disk. Eject',
    (mac) => {
      const [path, link] = [sparseBundle(), join(scratchFolder(), 'link')];
      symlinkSync(path, link);
      attach(mac, path);
      return link;
    },
  ],
  [
    'could not tell whether renamed.sparsebundle is open as a disk',
    (mac) => {
      const path = sparseBundle();
      attach(mac, path);
      renameSync(path, join(dirname(path), 'renamed.sparsebundle'));
      return join(dirname(path), 'renamed.sparsebundle');
    },
  ],
  [/could not tell whether .* is open as a disk/, (mac) => mac.fault('hdiutil-info-fails') && sparseBundle()],
  [
    /could not tell whether .* is encrypted/,
    (mac) => mac.fault('hdiutil-isencrypted-fails') && sparseBundle(),
  ],
])('no change is planned: %s', async (cause, arrange) => {
  const { mac, prepare } = await imageBench();
  const path = arrange(mac);
  for (const name of ['resize-image', 'compact-image', 'convert-image'])
    await expect(prepare({ name, path, sizeBytes: 200e9 })).rejects.toThrow(cause);
});

test('what cannot end well is refused with its cause', async () => {
  const { prepare } = await imageBench();
  const [path, locked] = [sparseBundle(), sparseBundle({ files: { token: 'right$' } })];
  for (const [request, cause] of [
    [{ name: 'convert-image', path: locked }, 'is encrypted'],
    [{ name: 'convert-image', path, output: path }, 'never overwrites'],
    [{ name: 'convert-image', path, output: `${path}/bands/copy` }, 'inside another'],
    [{ name: 'resize-image', path, sizeBytes: 20e6 }, 'cannot be smaller than 210 MB'],
    [{ name: 'resize-image', path, sizeBytes: 2e12 }, 'Change the image’s band size first'],
    [
      { name: 'resize-image', path: locked, sizeBytes: 2e11, password: async () => 'wrong' },
      'authentification',
    ],
    [{ ...newImage(), encrypt: true, password: async () => 'a\nb' }, 'one line'],
    [{ ...newImage(), path: '/absent/a' }, 'it does not exist'],
  ])
    await expect(prepare(request)).rejects.toThrow(cause);
  const space = vi.spyOn(files, 'freeBytesIn').mockResolvedValue(1e6);
  onTestFinished(() => space.mockRestore());
  for (const request of [newImage(), { name: 'convert-image', path }, { name: 'compact-image', path }])
    await expect(prepare(request)).rejects.toThrow('has 1 MB. Free some space');
});

test('it looks again after the user has agreed, and before it gives the name', async () => {
  const { mac, prepare, perform, act } = await imageBench();
  const path = sparseBundle();
  const compact = await prepare({ name: 'compact-image', path });
  attach(mac, path);
  await expect(perform(compact)).rejects.toThrow('is open as a disk');

  const request = newImage();
  const taken = `${request.path}.sparsebundle`;
  const onProgress = ({ stepsBegun }) =>
    stepsBegun === 3 && mkdirSync(join(taken, 'precious'), { recursive: true });
  expect((await act(request, { onProgress })).summary).toContain('something else has taken the name');
  expect([beside(taken), readdirSync(taken)]).toEqual([[basename(taken)], ['precious']]);
});

test.each([
  ['hdiutil-convert-fails', 'convert failed: Aucun espace disponible'],
  ['ignores-band-size', 'not what was asked for'],
  ['hdiutil-attach-fails', 'attach failed'],
  ['copy-has-no-volume', 'no volume'],
])('with %s, only the original is left', async (fault, cause) => {
  const { mac, act } = await imageBench();
  const path = sparseBundle();
  mac.fault(fault);
  expect(await act({ name: 'convert-image', path })).toMatchObject({
    outcome: 'failed',
    summary: expect.stringContaining(cause),
  });
  expect([beside(path), attachedDisks(mac), (await readImage(path)).bandCount]).toEqual([
    [basename(path)],
    [],
    3,
  ]);
});

test('a copy that will not detach is named, and is not deleted under macOS', async () => {
  const { mac, act } = await imageBench();
  mac.fault('detach-stuck');
  expect((await act({ name: 'convert-image', path: sparseBundle() })).summary).toMatch(
    /is still open as a disk\. Eject any image from /,
  );
  expect(existsSync(readFileSync(mac.path('/.fake/images/4/path'), 'utf8').trim())).toBe(true);
});

test('Stop ends a creation and leaves nothing, but lets compacting finish', async () => {
  const { mac, act } = await imageBench();
  function stopHalfway(fault) {
    const abort = new AbortController();
    mac.fault(fault);
    function onProgress({ ratio }) {
      if (!ratio) return;
      abort.abort();
      mac.fault('hdiutil-compact-waits', false);
    }
    return { signal: abort.signal, onProgress };
  }
  const request = newImage();
  expect(await act(request, stopHalfway('hdiutil-create-waits'))).toMatchObject({ outcome: 'cancelled' });
  expect(beside(request.path)).toEqual([]);
  const path = sparseBundle({ files: { unused: '1' } });
  expect(await act({ name: 'compact-image', path }, stopHalfway('hdiutil-compact-waits'))).toMatchObject({
    outcome: 'done',
  });
});
