import { describe, expect, test } from 'vitest';
import { kextReportSchema } from '../../../electron/api/kexts';
import { prepareAction } from '../../../electron/features/actions';
import { explainRebuildFailure } from '../../../electron/features/kexts/removal/settle-moves';
import { scanKexts } from '../../../electron/features/kexts/scan-kexts';
import { captureSnapshot } from '../../../electron/features/snapshots/capture';
import { createSnapshotHost } from '../../../electron/host/snapshot-host';
import { signatureCommand } from '../../../electron/macos/codesign';
import { INSPECT_COLLECTIONS, SHOW_LOADED } from '../../../electron/macos/kmutil-loaded';
import { MOUNT } from '../../../electron/macos/mount';
import { OPENCORE_PATCHER_PLIST } from '../../../electron/macos/nvram';
import { fileInfoCommand, LIST_PACKAGES } from '../../../electron/macos/pkgutil';
import { IS_SAFE_MODE } from '../../../electron/macos/sysctl';
import { addApp, addKext, addLoaded, addReceipt } from '../../../electron/samples/made-up-kexts';
import { MadeUpMac } from '../../../electron/samples/made-up-mac';
import { buildSample } from '../../../electron/samples/samples';
import { subjectOf } from '../../support/judge';
import { APP, ID, JOB, KEXT, orphanMac } from '../../support/kexts';

const HANGS = { error: 'ETIMEDOUT' };
const hostOf = (mac, changes = {}) => createSnapshotHost({ ...mac.snapshot(), ...changes });
const scan = async (mac, changes?) => kextReportSchema.parse((await scanKexts(hostOf(mac, changes))).report);
const planOf = async (mac, targets = [ID], force = true) =>
  (await prepareAction({ name: 'remove-kexts', targets, force }, { host: hostOf(mac) })).plan;
const wordsOf = (plan) => plan.steps.flatMap(({ argv }) => argv ?? []);
const bare = (id = ID, path = KEXT, traits = {}) => addKext(new MadeUpMac(), path, id, traits);
const withApps = (mac, ...paths) => addReceipt(mac, 'com.example.pkg', [KEXT, ...paths]);
const withSibling = (id, seconds, own = 'com.example.kext') =>
  addReceipt(addReceipt(bare(), own, [KEXT], { seconds: 0 }), id, [APP], { seconds });
const mounting = (mac, line) => mac.command(MOUNT, `${mac.outputOf(MOUNT)}${line}\n`);

test.each([
  ['its app is gone', 'orphan', orphanMac()],
  ['an unrelated app is there', 'orphan', addApp(orphanMac(), '/Applications/Other.app', 'OTHERTEAM1')],
  [
    'an unsigned app is there',
    'orphan',
    orphanMac().bundle('/Applications/U.app', '1').command(signatureCommand('/Applications/U.app'), {
      stderr: 'code object is not signed at all',
      exit: 1,
    }),
  ],
  [
    'its app was moved and recased',
    'owned',
    addApp(orphanMac(), '/Users/user/Applications/a/b/c/d/TUNER.app', 'OTHERTEAM1'),
  ],
  ['its app was renamed', 'owned', addApp(orphanMac(), '/Applications/Pro.app', 'EXAMPLE001')],
  [
    'its app is behind a link',
    'owned',
    addApp(orphanMac(), '/Volumes/Big/Apps/Tuner.app', 'X').file('/Applications/More', {
      symlink: '/Volumes/Big/Apps',
    }),
  ],
  [
    'a link leads to a missing disk',
    'unknown',
    orphanMac().file('/Applications/More', { symlink: '/Volumes/Big/Apps' }),
  ],
  ['a link loops', 'unknown', orphanMac().file('/Applications/More', { symlink: '/Applications/More' })],
  [
    'only an app with "install" in its name is there',
    'owned',
    addApp(
      withApps(bare(), APP, '/Applications/Installation Monitor.app'),
      '/Applications/Installation Monitor.app',
      'X',
    ),
  ],
  ['its app is a dead link', 'unknown', orphanMac().file(APP, { symlink: '/opt/gone.app' })],
  ['a folder is closed', 'unknown', orphanMac().file('/Applications/Vendor', { error: 'EACCES' })],
  ['a listing is cut off', 'unknown', orphanMac().file('/Applications', { entries: [], truncated: true })],
  [
    'codesign hangs on an app',
    'unknown',
    orphanMac().bundle('/Applications/A.app', '1').command(signatureCommand('/Applications/A.app'), HANGS),
  ],
  ['codesign hangs on it', 'unknown', orphanMac().command(signatureCommand(KEXT), HANGS)],
  ['the list of receipts is missing', 'unknown', orphanMac().command(LIST_PACKAGES, HANGS)],
  [
    '--file-info misses its receipt',
    'orphan',
    orphanMac().command(fileInfoCommand(KEXT), `volume: /\npath: ${KEXT}\n`),
  ],
  ['a sibling receipt 10 minutes later', 'orphan', withSibling('com.example.app', 600)],
  ['a sibling receipt after that', 'unknown', withSibling('com.example.app', 601)],
  ['another vendor’s receipt', 'unknown', withSibling('com.other.app', 1)],
  ['another vendor under jp.co', 'unknown', withSibling('jp.co.other.app', 1, 'jp.co.example.kext')],
  ['Apple’s receipts are no siblings', 'unknown', withSibling('com.apple.pkg.B', 1, 'com.apple.pkg.A')],
  ['only an installer is gone', 'unknown', withApps(bare(), '/Applications/Tuner Installer.app')],
  ['the catalogue says it has no app', 'unknown', withApps(bare('com.wch.usbserial'), APP)],
  [
    'the catalogue’s app is installed',
    'owned',
    addApp(bare('jp.co.roland.RDUSB0120Dev'), '/Applications/QUAD-CAPTURE Control Panel.app', 'X'),
  ],
  ['it is inside an app', 'owned', bare(ID, `${APP}/Contents/Library/kexts/T.kext`)],
  ['Apple signed it', 'protected', orphanMac({ team: 'apple' })],
  ['an Apple id alone', 'orphan', withApps(bare('com.apple.driver.X'), APP)],
  [
    'an Apple id under OpenCore',
    'protected',
    withApps(bare('com.apple.driver.X'), APP).plist(OPENCORE_PATCHER_PLIST, {}),
  ],
  [
    'its Info.plist is damaged',
    'unknown',
    orphanMac().file(`${KEXT}/Contents/Info.plist`, { text: '<plist><dict>' }),
  ],
  ['it is a link', 'unknown', orphanMac().file(KEXT, { symlink: KEXT })],
  [
    'its original is behind a closed folder',
    'unknown',
    bare(ID, '/opt/v/T.kext', { installed: false, staged: true }).file('/opt', { error: 'EACCES' }),
  ],
  ['it is loaded with no bundle', 'unknown', addLoaded(new MadeUpMac(), ID)],
])('when %s, a kext is %s', async (_name, verdict, mac) => {
  expect((await scan(mac)).kexts.map((kext) => [kext.verdict, kext.reasons.length > 0])).toEqual([
    [verdict, true],
  ]);
});

test('no job or link leads the scan into a private folder', async () => {
  const place = '/Users/user/Documents';
  const job = '/Library/LaunchDaemons/com.example.backupd.plist';
  const mac = addReceipt(orphanMac(), 'com.example.backup', [job])
    .plist(job, { Label: 'com.example.backupd', Program: `${place}/backupd` })
    .file(`${place}/Tuner.app/x`, { text: '' })
    .file(APP, { symlink: `${place}/Tuner.app` });
  const host = hostOf(mac);
  const [listed, inspected] = [[], []];
  const { report, judged } = await scanKexts({
    ...host,
    list: (path) => (listed.push(path), host.list(path)),
    inspect: (path) => (inspected.push(path), host.inspect(path)),
  });
  expect(listed).not.toContain(APP);
  expect([...listed, ...inspected].filter((path) => path.startsWith(place))).toEqual([]);
  expect(judged[0].jobs.find(({ path }) => path === job).inReceipt).toBe(false);
  const replayed = await scanKexts(createSnapshotHost(JSON.parse(await captureSnapshot(subjectOf(mac)))));
  expect([report, replayed.report].map(({ kexts }) => kexts[0].verdict)).toEqual(['unknown', 'unknown']);
});

test('root looks in every user’s Applications', async () => {
  const mac = addApp(orphanMac(), '/Users/other/Applications/Tuner.app', 'X').file('/Users/.localized', {
    error: 'ENOTDIR',
  });
  expect([(await scan(mac)).kexts[0].verdict, (await scan(mac, { asRoot: true })).kexts[0].verdict]).toEqual([
    'orphan',
    'owned',
  ]);
});

test('a row says what it runs on, and nothing of loading in safe mode', async () => {
  const [kext] = (await scan(orphanMac({ code: 'intel', staged: true }).command(IS_SAFE_MODE, '1\n'))).kexts;
  expect(kext).toMatchObject({
    architectures: ['x86_64'],
    runsOnThisMac: false,
    runsOnAppleSilicon: false,
    staged: true,
    loaded: null,
    teamId: 'EXAMPLE001',
  });
});

test('names what keeps Reduced Security, or the way back', async () => {
  const reduced = async (mac) => (await scan(mac.bootPolicy('Reduced Security'))).bootSecurity;
  expect((await reduced(orphanMac())).keptBy).toEqual([ID]);
  expect(await reduced(orphanMac({ code: 'intel' }))).toMatchObject({
    keptBy: [],
    advice: expect.stringContaining('Startup Security Utility'),
  });
  expect((await reduced(new MadeUpMac().command(SHOW_LOADED, HANGS))).keptBy).toBeNull();
});

test('a snapshot without the folders does not say that there are none', async () => {
  expect(await scan(new MadeUpMac(), { files: {} })).toMatchObject({ complete: false, state: 'unknown' });
});

test('a capture keeps the verdicts, and the quarantine is not searched', async () => {
  const mac = addKext(
    orphanMac(),
    '/Library/Application Support/Castellan/Quarantine/x/1/Q.kext',
    'com.example.q',
  );
  const { report } = await scanKexts(createSnapshotHost(JSON.parse(await captureSnapshot(subjectOf(mac)))));
  expect(report.kexts.map(({ id, verdict }) => [id, verdict])).toEqual([[ID, 'orphan']]);
});

test('no tool runs for an unrelated receipt, twice for an app, or once every kext has an owner', async () => {
  const mac = orphanMac();
  for (let index = 0; index < 30; index += 1)
    addApp(addReceipt(mac, `org.other${index}.pkg`, []), `/Applications/A${index}.app`, 'OTHERTEAM1');
  async function commandsOf(subject) {
    const [host, commands] = [hostOf(subject), []];
    await scanKexts({ ...host, run: (argv) => (commands.push(argv.join(' ')), host.run(argv)) });
    return commands;
  }
  const onApps = (commands) => commands.filter((command) => /codesign.*\.app$/.test(command));
  const commands = await commandsOf(mac);
  expect([
    commands.filter((command) => command.includes('org.other')),
    onApps(commands).length,
    new Set(onApps(commands)).size,
  ]).toEqual([[], 30, 30]);
  expect(onApps(await commandsOf(addApp(mac, '/Applications/Tuner Pro.app', 'EXAMPLE001')))).toHaveLength(6);
  expect(onApps(await commandsOf(addApp(mac, APP, 'EXAMPLE001')))).toEqual([]);
});

describe('a plan', () => {
  test.each([
    ['an id that is not there', new MadeUpMac(), `id or path ${ID}`],
    [
      'two bundles with one id',
      addKext(orphanMac(), '/Library/Extensions/Copy.kext', ID),
      'Give the path of one',
    ],
    [
      'a kext in a file system’s bundle',
      bare(ID, '/Library/Filesystems/x.fs/Contents/Extensions/14/x.kext'),
      'inside /Library/Filesystems/x.fs',
    ],
    ['a name with a newline', bare(ID, '/Library/Extensions/a\nb.kext'), 'will not pass'],
    [
      'a library of a kext that stays',
      addKext(orphanMac(), '/Library/Extensions/B.kext', 'com.b', { libraries: [ID] }),
      'while com.b stays',
    ],
    [
      'one that the kernel has linked',
      addLoaded(addKext(orphanMac({ loaded: true }), '/Library/Extensions/B.kext', 'com.b'), 'com.b', [2]),
      'while com.b stays',
    ],
    [
      'a loaded disk driver with a disk mounted',
      mounting(
        orphanMac({ loaded: true, libraries: ['com.apple.iokit.IOStorageFamily'] }),
        '/dev/disk9s1 on /Volumes/Raid (apfs, local)',
      ),
      '/Volumes/Raid may depend',
    ],
  ])('refuses %s, even by force', (_name, mac, cause) => expect(planOf(mac)).rejects.toThrow(cause));

  test('needs --force for all but a plain orphan, and then asks', async () => {
    const owned = addApp(orphanMac({ loaded: true }), APP, 'X');
    await expect(planOf(owned, [ID], false)).rejects.toThrow('--force');
    expect((await planOf(owned)).confirmations).toEqual([
      expect.stringContaining('belongs to an app'),
      expect.stringContaining('is running now'),
    ]);
    expect((await planOf(orphanMac(), [KEXT], false)).confirmations).toEqual([]);
  });

  test('leaves the working daemon of another product from the same batch', async () => {
    const other = '/Library/LaunchDaemons/com.example.backupd.plist';
    const mac = addReceipt(
      orphanMac().plist(other, { Label: 'com.example.backupd', Program: '/opt/backupd' }),
      'com.example.backup',
      [other],
    );
    expect(wordsOf(await planOf(mac))).toContain(other);
    expect(wordsOf(await planOf(mac.file('/opt/backupd', { text: '' })))).not.toContain(other);
  });

  test('takes a job only if no app or other kext needs it', async () => {
    const shared = addReceipt(
      addKext(orphanMac(), '/Library/Extensions/B.kext', 'com.example.b'),
      'com.example.b.pkg',
      ['/Library/Extensions/B.kext'],
    );
    expect(wordsOf(await planOf(orphanMac()))).toEqual(
      expect.arrayContaining([JOB, 'system/com.example.tuner.helper']),
    );
    expect(wordsOf(await planOf(addApp(orphanMac(), APP, 'X')))).not.toContain(JOB);
    expect(wordsOf(await planOf(shared))).not.toContain(JOB);
    expect(
      wordsOf(await planOf(shared, [ID, 'com.example.b'])).filter(
        (word) => word === JOB || word === 'rebuild',
      ),
    ).toEqual([JOB, 'rebuild']);
  });
});

// A restart that changes nothing needs real files, and is in tests/cli/kexts.test.ts.
describe('what went wrong for others', () => {
  test('Apple’s bundled drivers outrank all evidence (Homebrew/homebrew-cask-drivers#2853)', async () => {
    const id = 'com.highpoint-tech.kext.HighPointRR';
    await expect(planOf(withApps(bare(id), APP), [id])).rejects.toThrow('Apple');
  });

  test('use is looked at before any file is touched (openzfsonosx/zfs#567)', async () => {
    const zfs = bare('net.lundman.zfs', KEXT, { loaded: true });
    expect((await planOf(zfs, [KEXT])).steps.at(-1).description).toContain('Restart');
    await expect(planOf(mounting(zfs, 'tank on /Volumes/tank (zfs, local)'), [KEXT])).rejects.toThrow(
      '/Volumes/tank',
    );
  });

  test('the text behind code 71 is explained (VirtualBox on macOS 11)', () => {
    expect(
      explainRebuildFailure(
        'Error Domain=KMErrorDomain Code=71 "kext is in use or retained (cannot unload)"',
      ),
    ).toContain('a restart will end');
  });

  test('a mounted volume is named (keybase/client#4583)', async () => {
    const mac = mounting(
      bare('com.github.kbfuse.filesystems.kbfuse'),
      'kbfs@kbfuse0 on /keybase (kbfuse, nodev)',
    );
    await expect(planOf(mac, [KEXT])).rejects.toThrow(/\/keybase may depend.*eject/);
  });

  test('nothing is unloaded or deleted (jwise/HoRNDIS#115)', async () => {
    const { steps } = await planOf(orphanMac({ loaded: true, staged: true }));
    expect(steps.flatMap(({ argv }) => argv?.slice(0, 2).join(' ') ?? [])).toEqual([
      '/bin/launchctl bootout',
      '/bin/mv -n',
      '/bin/mv -n',
      '/usr/bin/kmutil rebuild',
    ]);
  });

  test('a stale copy gets Apple’s command, and a list of what else it clears (pqrs-org/Karabiner-Elements#2158)', async () => {
    const plan = await planOf(
      addKext(
        bare(ID, `${APP}/Contents/T.kext`, { installed: false, staged: true }),
        '/Library/Extensions/B.kext',
        'com.b',
        { staged: true },
      ),
    );
    expect([wordsOf(plan), plan.warnings[1]]).toEqual([
      ['/usr/bin/kmutil', 'clear-staging'],
      expect.stringContaining('com.b'),
    ]);
  });

  test('a copy in the collection needs a rebuild (squirelo/macosx-nosleep-extension#162)', async () => {
    const mac = bare(ID, KEXT, { installed: false, staged: true }).command(
      INSPECT_COLLECTIONS,
      `auxiliary kext collection at /a.kc (X):\n${ID}\t1.0\t${KEXT}\t\n`,
    );
    expect((await planOf(mac)).warnings.at(-1)).toContain('kmutil rebuild');
  });

  test('macOS’s own stash is never touched (pqrs-org/Karabiner-Elements#2562)', async () => {
    const path = '/private/var/db/KernelExtensionManagement/AuxKC/CurrentAuxKC/StashedExtensions/U/T.kext';
    await expect(planOf(bare(ID, path, { staged: true }), [path])).rejects.toThrow('moves nothing out of');
  });

  test('the kext that broke the build gets the blame (rugarciap/Turbo-Boost-Switcher#168)', () => {
    const output =
      'Code=31 "Error occurred while building a collection: in \'/Library/StagedExtensions/Library/Extensions/Bad.kext/Contents/MacOS/Bad\' missing"';
    expect(explainRebuildFailure(output)).toBe(
      'another extension, /Library/Extensions/Bad.kext, is damaged and blocks the rebuild',
    );
  });

  test('AppleMobileDevice is never offered (macfuse/macfuse#1033)', async () => {
    const [id, path] = [
      'com.apple.driver.AppleMobileDevice',
      '/Library/Apple/System/Library/Extensions/AppleMobileDevice.kext',
    ];
    await expect(planOf(bare(id, path, { staged: true }), [id])).rejects.toThrow('Apple');
  });

  test('a stranded system extension gets advice (SuprHackerSteve/Crescendo#17)', async () => {
    const host = createSnapshotHost(buildSample('neglected'));
    expect((await scanKexts(host)).report.systemExtensions).toMatchObject([
      { stranded: true, advice: expect.stringContaining('Finder') },
    ]);
    await expect(
      prepareAction({ name: 'remove-kexts', targets: ['net.example.vpn.tunnel'], force: true }, { host }),
    ).rejects.toThrow('No third-party kernel extension');
  });

  test('vendor folders are searched, and an empty look-up is no orphan (tw93/Mole#735)', async () => {
    expect((await scan(addApp(orphanMac(), '/Applications/Vendor/Tuner.app', 'X'))).kexts[0].verdict).toBe(
      'owned',
    );
    expect((await scan(bare())).kexts[0].verdict).toBe('unknown');
  });
});
