import { BACKUP_LOG } from '../../electron/macos/backup-log';
import { THROTTLE_SWITCH } from '../../electron/macos/io-throttle';
import { BACKUP_STATUS } from '../../electron/macos/tmutil';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { FakeMac } from '../fake-mac/fake-mac';
import { scratchFile } from '../support/scratch';
import { macWithStorage, sparseBundle } from '../support/storage';
import { answerDialogsWith, button, chooseMenuItem, expect, expectAccessible, headline, test } from './app';

const backingUp = (ratio) => ({
  stdout: `Backup session status:\n{ Running = 1; BackupPhase = Copying; Progress = { Percent = "${ratio}"; }; }`,
});

test('Storage waits for the log before an all-clear, follows a backup, and examines a bundle', async ({
  launch,
}) => {
  const described = macWithStorage({}, { at: new Date().toISOString() });
  const mac = new FakeMac(described).hang(BACKUP_LOG);
  const { app, page } = await launch(mac);
  await chooseMenuItem(app, 'Storage');
  await expect(page.getByText('570 GB free of 995 GB, shared by 5 volumes')).toBeVisible();
  await expect(headline(page)).toContainText('Reading Time Machine’s log');
  await button(page, 'Stop Reading').click();
  await expect(headline(page)).toContainText('Could not tell');

  mac.delay(BACKUP_LOG, 0).answer(BACKUP_STATUS, backingUp(0.25));
  await chooseMenuItem(app, 'Check Again');
  await expect(headline(page)).toContainText('Storage is in order.');
  await expect(page.getByText('Copying · 25%')).toBeVisible();
  mac.answer(BACKUP_STATUS, backingUp(0.5));
  await expect(page.locator('.xy-chart .recharts-symbols')).toHaveCount(70);

  await answerDialogsWith(app, sparseBundle({ size: 2e12 }));
  await button(page, 'Choose a Bundle…').click();
  await page.locator('#finding-bands summary').click();
  await expect(page.locator('#finding-bands > div > pre')).toContainText('sparse-band-size=600960');
  await expectAccessible(page);
  await expect(page.getByText('Copying · 50%')).toBeVisible();
});

test('Storage and Logs follow the sample, and an older snapshot is "not recorded" in both', async ({
  launch,
}) => {
  const { app, page } = await launch(null, ['--sample', 'intel-t2', '--offline']);
  await page.getByText('About this Mac').click();
  await expect(page.locator('#about')).toContainText('Intel Mac with a T2 security chip');
  await chooseMenuItem(app, 'Storage');
  await expect(headline(page)).toContainText('Trim is off on the disk “Backups”');
  await page.locator('#finding-throttle summary').click();
  await button(page, 'Copy the Command').click();
  await expect
    .poll(() => app.evaluate(({ clipboard }) => clipboard.readText()))
    .toBe(`sudo /usr/sbin/sysctl ${THROTTLE_SWITCH}=1`);

  await page.getByLabel('Sample').selectOption('neglected');
  await expect(headline(page)).toContainText('Your startup disk is short of free space');
  await expect(headline(page)).toContainText('The external disk “Photos” has a slower connection');
  await button(page, 'Show What to Do').click();
  await expect(page.getByText('Time Machine, 2026-08-22 19:24')).toBeVisible();
  await page.locator('#finding-backup summary').click();
  await button(page, 'Show in the Log').click();
  await expect(headline(page)).toContainText('157 entries');
  await expect(page.getByRole('row', { selected: true })).toContainText('Backup failed');
  await expect(page.getByRole('row', { selected: true })).toBeInViewport();

  await chooseMenuItem(app, 'History');
  await button(page, 'Show com.example.mixer.driver in Extensions').click();
  await expect(page.locator('details[open]')).toContainText(
    /ExampleMixer 1\.0[^]*a suspect, but is not proof/,
  );
  await button(page, 'Show in the Log').click();
  await expect(page.getByRole('grid')).toContainText('Loaded com.example.mixer.driver');
  await chooseMenuItem(app, 'History');
  await page.getByLabel('Show', { exact: true }).selectOption('Scans');
  await button(page, 'Show in the Log: Scan for Genieo').click();
  await expect(page.getByText('1 of 9', { exact: true })).toBeVisible();

  await answerDialogsWith(app, scratchFile('old.json', JSON.stringify(new MadeUpMac().snapshot())));
  await chooseMenuItem(app, 'Open a Checkup File…');
  await expect(page.locator('.banner')).toContainText('old.json');
  for (const view of ['Logs', 'Storage']) {
    await chooseMenuItem(app, view);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(view);
    await expect(headline(page)).toContainText('not recorded');
  }
});
