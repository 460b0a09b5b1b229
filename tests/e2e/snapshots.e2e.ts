import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SIP_STATUS } from '../../electron/macos/csrutil';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { buildSample } from '../../electron/samples/samples';
import { FakeMac } from '../fake-mac/fake-mac';
import { scratchFolder } from '../support/scratch';
import {
  answerDialogsWith,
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

const drop = (page, name, text) =>
  page.evaluate(
    ([fileName, content]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], fileName));
      window.dispatchEvent(new DragEvent('drop', { dataTransfer }));
    },
    [name, text],
  );

test('off a Mac it opens a sample, says so, and offers the others', async ({ launch }) => {
  test.skip(process.platform === 'darwin', 'A Mac opens on itself.');
  const { page } = await launch();
  await expect(page.locator('.banner')).toContainText(
    'This is a made-up sample Mac, because this computer is not a Mac.',
  );
  await expect(headline(page)).toContainText('up to date');
  await page.getByLabel('Sample').selectOption('intel-t2');
  await expect(page.locator('.scroller')).toContainText(
    'XProtect 5356 is downloaded, but macOS still uses 5355.',
  );
  await page.getByLabel('Sample').selectOption('neglected');
  await expect(headline(page)).toContainText('macOS is out of date');
  await expectAccessible(page);
});

test('saves a snapshot, opens it again, and copies the report', async ({ launch }) => {
  const { app, page } = await launch(new FakeMac(new MadeUpMac({ xprotect: '5340' })));
  await finishedChecking(page);
  const file = join(scratchFolder(), 'saved.json');
  await answerDialogsWith(app, file);
  await button(page, 'Save a Checkup File').click();
  await expect(page.getByText('Saved saved.json.')).toBeVisible();
  expect(readFileSync(file, 'utf8')).not.toContain('SAMPLE000000');
  await chooseMenuItem(app, 'Save a Checkup File with Serial Number…');
  await expect.poll(() => readFileSync(file, 'utf8')).toContain('SAMPLE000000');

  await chooseMenuItem(app, 'Open a Checkup File…');
  await expect(page.locator('.banner')).toContainText('This is the checkup file saved.json');
  await expect(headline(page)).toContainText('XProtect is out of date');
  await button(page, 'Copy Report').click();
  await expect
    .poll(() => app.evaluate(({ clipboard }) => clipboard.readText()))
    .toContain('XProtect 5340 (expected 5356)');

  await button(page, 'Back to This Mac').click();
  await expect(page.locator('.banner')).toHaveCount(0);
});

test('a dropped snapshot opens with its text as text, and a bad one changes nothing', async ({ launch }) => {
  const { page } = await launch(null, ['--sample', '--offline']);
  await expect(headline(page)).toContainText('up to date');
  await drop(page, 'cut.json', JSON.stringify(buildSample('neglected')).slice(0, 500));
  await expect(page.getByRole('alert')).toContainText('The file cut.json could not be read: it is cut off.');
  await expect(headline(page)).toContainText('up to date');

  const markup = '<img src=x onerror="document.title=1"><b>bold</b>';
  await drop(page, 'odd.json', JSON.stringify(new MadeUpMac().command(SIP_STATUS, markup).snapshot()));
  await expect(page.locator('.banner')).toContainText('odd.json');
  await expect(page.getByRole('region', { name: 'Needs attention' }).locator('#check-sip')).toBeVisible();
  await showEvidence(await openCheck(page, 'sip'));
  await expect(checkRow(page, 'sip').locator('pre')).toHaveText(markup);
  await expect(page.locator('img, b')).toHaveCount(0);
});
