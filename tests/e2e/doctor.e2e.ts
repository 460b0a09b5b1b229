import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SIP_STATUS } from '../../electron/macos/csrutil';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { FakeMac } from '../fake-mac/fake-mac';
import { scratchFolder } from '../support/scratch';
import {
  answerDialogsWith,
  button,
  chooseMenuItem,
  expect,
  expectAccessible,
  finishedChecking,
  test,
} from './app';

test('diagnostics can be cancelled, show each probe, and save their snapshot', async ({ launch }) => {
  const mac = new FakeMac(new MadeUpMac());
  const { app, page } = await launch(mac);
  await finishedChecking(page);
  const sheet = page.getByRole('dialog', { name: 'Diagnostics' });
  const row = (name) => sheet.getByRole('row').filter({ hasText: name });

  mac.hang(SIP_STATUS);
  await chooseMenuItem(app, 'Run Diagnostics…');
  await button(sheet, 'Cancel').click();
  await expect(sheet).toBeHidden();

  mac.answer(SIP_STATUS, { stdout: 'Something new\n' });
  await chooseMenuItem(app, 'Run Diagnostics…');
  await expect(row('csrutil status')).toContainText(/Not understood\d+ ms/, { timeout: 30_000 });
  await expect(row('AppleSecureBootPolicy')).toContainText('Does not apply');
  await expect(row('ticks')).toContainText('Understood');

  const callCount = mac.calls().length;
  const file = join(scratchFolder(), 'report.json');
  await answerDialogsWith(app, file);
  await button(sheet, 'Save the Checkup File…').click();
  await expect(sheet.getByText('Saved report.json')).toBeVisible();
  const sip = JSON.parse(readFileSync(file, 'utf8')).commands.find(({ argv }) => argv[0].endsWith('csrutil'));
  expect(sip).toMatchObject({ stdout: 'redacted\n', withheld: true });
  expect(mac.calls()).toHaveLength(callCount);
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(sheet).toBeHidden();
});
