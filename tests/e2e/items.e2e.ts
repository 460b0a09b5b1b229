import { LAUNCH_DAEMONS } from '../../electron/macos/launchd';
import { addJob, addProgram } from '../../electron/samples/made-up-items';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { plistText } from '../../electron/macos/plist-text';
import { FakeMac } from '../fake-mac/fake-mac';
import { iconFile, pngOfWidth } from '../support/icons';
import { writeDeep } from '../support/scratch';
import { chooseMenuItem, expect, expectAccessible, headline, test } from './app';

const APP = '/Applications/Café Sync.app';
const MARKUP = 'org.gone.<img src=x>';

test('items are grouped under their app and its icon, and can be searched and opened', async ({ launch }) => {
  const described = new MadeUpMac();
  addProgram(described, `${APP}/Contents/MacOS/syncd`, { team: 'ABCDE12345', vendor: 'Example Ltd' });
  addJob(described, LAUNCH_DAEMONS, 'com.example.sync', {
    Program: `${APP}/Contents/MacOS/syncd`,
    RunAtLoad: true,
  });
  addJob(described, LAUNCH_DAEMONS, MARKUP, { Program: '/Applications/Gone.app/Contents/MacOS/gone' });
  const mac = new FakeMac(described);
  writeDeep(mac.path(`${APP}/Contents/Info.plist`), plistText({ CFBundleIconFile: 'AppIcon' }));
  writeDeep(mac.path(`${APP}/Contents/Resources/AppIcon.icns`), iconFile(pngOfWidth(16), pngOfWidth(64)));
  writeDeep(mac.path(`${LAUNCH_DAEMONS}/org.broken.plist`), '<plist><dict>');
  const { app, page } = await launch(mac);
  await chooseMenuItem(app, 'Background Items');
  await expect(headline(page)).toContainText('1 background item');

  const rows = page.locator('.item-group details');
  await expect(rows).toHaveCount(3);
  await expect(rows.first()).toContainText(`Helper for the whole Mac ${MARKUP}Left behind`);
  await rows.first().locator('summary').click();
  await expect(rows.first()).toContainText('Remove…');
  await expect(rows.first()).not.toContainText('Inspect…');
  const icon = page.getByRole('heading', { name: 'Café Sync' }).locator('img');
  await expect.poll(() => icon.evaluate((image) => image.naturalWidth)).toBe(64);

  const search = page.getByRole('searchbox');
  await search.fill('CAFE\u0301 root');
  await expect(rows).toHaveCount(1);
  await rows.locator('summary').click();
  await rows.getByRole('button', { name: 'Show the Evidence' }).click();
  await expect(rows).toContainText(/WhenAt startup.*Signed byExample Ltd \(Team ID ABCDE12345\).*First seen/);
  await expectAccessible(page);
  await search.fill('nothing like this');
  await expect(page.getByText('No item matches this search.')).toBeVisible();
  await search.fill('');
  await page.getByRole('radio', { name: 'Worth a Look' }).check();
  await expect(rows.first()).toContainText(MARKUP);
  await expect(page.getByText('org.broken')).toHaveCount(0);
});
