import { macBehind } from '../support/updates';
import { button, chooseMenuItem, expect, expectAccessible, finishedChecking, headline, test } from './app';

test('the XProtect view says what is known and since when, and leads to a module’s scans', async ({
  launch,
}) => {
  const { app, page } = await launch(macBehind().set('icloud', '5356'));
  await finishedChecking(page);
  for (const name of ['Update…', 'Update', 'Done']) await button(page, name).click();
  await chooseMenuItem(app, 'XProtect');
  await expect(headline(page)).toHaveText(
    'XProtect is up to date. XProtect 5356 has 12 rules, and knows 8 malware families. XProtect 5356 added 3 rules: 2 for Adload and 1 for Soma.',
  );
  await page.getByText('XProtect 5355 to 5356').click();
  await expect(page.getByRole('definition')).toContainText('Sample_MACOS_SOMA_B');
  await page.getByText('Malware scanners').click();
  await expectAccessible(page);

  const search = page.getByRole('searchbox');
  await search.fill('<b>Nothing');
  await expect(headline(page)).toContainText('“<b>Nothing”. That does not mean that the Mac is unprotected');
  await search.fill('OSX/adload');
  await expect(headline(page)).toContainText('Adload has been known at least since XProtect 5355.');
  await page.getByRole('button', { name: /^Last scan/ }).click();
  await expect(page.getByLabel('Search the history')).toHaveValue('Adload');
  await expect(page.getByRole('region', { name: 'Timeline' }).locator('.row').first()).toContainText(
    'Adload',
  );
});
