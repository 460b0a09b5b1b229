import { FILEVAULT_STATUS } from '../../electron/macos/fdesetup';
import { SCAN_LOG } from '../../electron/macos/remediator-log';
import { UPDATE_LIST } from '../../electron/macos/softwareupdate-list';
import { macosLine, release } from '../../electron/samples/made-up-feed';
import { addKext, addReceipt } from '../../electron/samples/made-up-kexts';
import { startupDisk, withStorage } from '../../electron/samples/made-up-storage';
import { FakeMac } from '../fake-mac/fake-mac';
import { castellan } from '../support/cli';
import { DAY_MS, feedOfToday } from '../support/feed-server';
import { macOfToday } from '../support/storage';
import {
  button,
  checkRow,
  openCheck,
  showEvidence,
  chooseMenuItem,
  expect,
  expectAccessible,
  finishedChecking,
  headline,
  test,
} from './app';

function addOrphan(mac, name) {
  const kext = `/Library/Extensions/${name}.kext`;
  return addReceipt(addKext(mac, kext, `com.${name}.driver`), `com.${name}.pkg`, [
    kext,
    `/Applications/${name}.app`,
  ]);
}
const badge = (page, view) =>
  page.getByRole('navigation').getByRole('button', { name: view }).locator('.count');
const daysAgo = (days) => ({ at: new Date(Date.now() - days * DAY_MS).toISOString() });
const scansOf = (days, status, code) => ({
  stdout: macOfToday(daysAgo(days)).scans({ module: 'Pirrit', status, code }).outputOf(SCAN_LOG),
});

async function acknowledge(page, id) {
  await checkRow(page, id).locator('summary').click();
  await button(checkRow(page, id), 'I Know').click();
}

/** Listens before the click: on a busy machine, a whole check can pass between two looks at the button. */
async function checkAgain(page) {
  const check = await page.evaluateHandle(() => {
    const seen = { hasStarted: false, hasEnded: false };
    globalThis.castellan.listen('status', ({ pendingIds }) => {
      if (pendingIds) seen.hasStarted = true;
      else seen.hasEnded = seen.hasStarted;
    });
    return seen;
  });
  await button(page, 'Check Again').click();
  await expect.poll(() => check.evaluate(({ hasEnded }) => hasEnded), { timeout: 30_000 }).toBe(true);
  await finishedChecking(page);
}

test('every area reaches the headline, the badges and "I know", and the terminal says the same', async ({
  launch,
  feed,
}) => {
  const described = addOrphan(macOfToday({}, { disks: [startupDisk(250, 217, 3)] }), 'Tuner');
  const mac = new FakeMac(described);
  const { page } = await launch(mac);
  await finishedChecking(page);
  const printed = (await castellan(['status', '--all', '--json', '--feed', feed.url], mac)).json();
  await expect(headline(page)).toHaveText(printed.headline);
  await expect(page.locator('.sidebar .count')).toHaveText([/^2/, /^1/, /^●/]);
  await expectAccessible(page);

  await acknowledge(page, 'kexts');
  await expect(badge(page, 'Extensions')).toHaveCount(0);
  await expect(headline(page)).toContainText('is short of free space');
  await acknowledge(page, 'disk-space');
  // A figure that moves is no news, but another orphan is.
  mac.become(withStorage(addOrphan(described, 'Mixer'), { disks: [startupDisk(250, 218, 3)] }));
  await checkAgain(page);
  await expect(headline(page)).toHaveText(
    '2 kernel extensions were left behind by apps that are gone: Mixer and Tuner. You know about Disk space.',
  );
  await button(page, 'Show Extensions').first().click();
  await expect(page.getByRole('region', { name: 'Leftovers' })).toContainText('Mixer');
});

test('stopping the first check keeps what it had found, also for the next launch', async ({ launch }) => {
  const mac = new FakeMac(macOfToday())
    .answer(FILEVAULT_STATUS, { stdout: 'FileVault is Off.\n' })
    .hang(UPDATE_LIST);
  const first = await launch(mac);
  await expect(headline(first.page)).toHaveText('FileVault is off.');
  await button(first.page, 'Stop Checking').click();
  await expect(headline(first.page)).toContainText('FileVault is off. Castellan could not check XProtect');
  await expect(checkRow(first.page, 'xprotect')).toContainText('Not checked yet.');
  await first.app.close();
  const { page } = await launch(mac.hang(FILEVAULT_STATUS));
  await expect(headline(page)).toContainText('FileVault is off.');
});

test('a known finding does not hide the next, and History keeps both in view', async ({ launch }) => {
  const mac = new FakeMac(macOfToday()).answer(SCAN_LOG, scansOf(20, 'ThreatDetected', 21));
  const { app, page } = await launch(mac);
  await finishedChecking(page);
  await acknowledge(page, 'remediator-scans');
  await expect(headline(page)).toContainText('Nothing new needs attention.');
  mac.answer(SCAN_LOG, scansOf(19, 'ThreatDetected', 21));
  await checkAgain(page);
  await expect(headline(page)).toContainText('Apple’s scanner reported malware: Pirrit');
  mac.answer(SCAN_LOG, scansOf(0, 'NoThreatDetected', 20));
  await checkAgain(page);
  await expect(headline(page)).toContainText('up to date');

  await chooseMenuItem(app, 'History');
  await page.getByLabel('Period').selectOption('All time');
  await expect(page.locator('#scan-findings')).toContainText(
    '2 scans in this period found something or ended in an unfamiliar way. The latest was 19 days ago',
  );
  await expect(page.getByText('No malware was found')).toHaveCount(0);
  await page.getByLabel('Show', { exact: true }).selectOption('Scan findings');
  await expect(page.locator('.event .row-title')).toHaveText(['Scan for Pirrit', 'Scan for Pirrit']);
});

test('macOS opens to the releases that were missed, and to Apple’s notes', async ({ launch, feed }) => {
  const notes = 'https://support.apple.com/en-us/1';
  feed.files = feedOfToday({
    lines: [macosLine(release('26.6.3', '2026-08-17', { SecurityInfo: notes, CVEs: { 'CVE-2026-1': {} } }))],
  });
  const { app, page } = await launch(new FakeMac(macOfToday()));
  await expect(headline(page)).toContainText('days behind: 1 missed update, with fixes for 1 security flaw.');
  await app.evaluate(
    ({ shell }) => void (shell.openExternal = async (url) => void (globalThis.opened = url)),
  );
  await showEvidence(await openCheck(page, 'macos'));
  await button(page, 'Open the notes on 26.6.3').click();
  await expect.poll(() => app.evaluate(() => globalThis.opened)).toBe(notes);
  await expectAccessible(page);
});
