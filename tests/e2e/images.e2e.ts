import { readFileSync } from 'node:fs';
import { macWithHdiutil } from '../support/images';
import { scratchFolder } from '../support/scratch';
import { macOfToday } from '../support/storage';
import { answerDialogsWith, button, chooseMenuItem, expect, expectAccessible, test } from './app';

test('an encrypted bundle is made with progress, and then resized, in the smallest window', async ({
  launch,
}) => {
  const [mac, path] = [
    macWithHdiutil(macOfToday()).fault('hdiutil-create-waits'),
    `${scratchFolder()}/Vault.sparsebundle`,
  ];
  const { app, page } = await launch(mac, ['--offline']);
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(760, 480));
  await chooseMenuItem(app, 'Storage');
  await button(page, 'New…').click();
  const sheet = page.getByRole('dialog');
  await sheet.getByLabel('Encrypt').check();
  await sheet.getByLabel('Image’s password').fill('sesame');
  await button(sheet, 'Choose a Place…').click();
  await expect(sheet.getByRole('alert')).toHaveText('The two passwords differ.');
  await expectAccessible(page);
  await sheet.getByLabel('Password again').fill('sesame');
  await answerDialogsWith(app, path);
  await button(sheet, 'Choose a Place…').click();
  await button(sheet, 'Create').click();
  await expect(sheet.getByRole('progressbar')).toHaveAttribute('value', /^0\.49/);
  mac.fault('hdiutil-create-waits', false);
  await expect(sheet).toContainText('Made Vault.sparsebundle, which holds up to 100 GB.');
  expect(readFileSync(`${path}/token`, 'utf8')).toBe('sesame$');
  await button(sheet, 'Done').click();

  await expect(button(page, 'Change Band Size…')).toBeDisabled();
  await button(page, 'Resize…').click();
  await sheet.getByLabel('Size', { exact: true }).fill('120 gb');
  await sheet.getByLabel('Image’s password').fill('sesame');
  await button(sheet, 'Show the Plan').click();
  await button(sheet, 'Resize').click();
  await button(sheet, 'Done').click();
  await expect(page.getByRole('region', { name: 'Sparse bundle' })).toContainText('120 GB');
});
