import { POLICY_PATH } from '../../electron/features/settings/policy';
import { FakeMac } from '../fake-mac/fake-mac';
import { orphanMac } from '../support/kexts';
import { button, chooseMenuItem, dimmedMenuItems, expect, finishedChecking, test } from './app';

test('a configuration profile locks its controls', async ({ launch, feed }) => {
  const policy = { FeedURL: feed.url, CheckEveryHours: 12, AllowPrereleases: false, AllowKextRemoval: false };
  const { app, page } = await launch(new FakeMac(orphanMac().plist(POLICY_PATH, policy)));
  await finishedChecking(page);
  expect(await dimmedMenuItems(app)).toEqual(['All Macs', 'Install an XProtect Prerelease…']);
  await button(page, 'Show Extensions').click();
  await page.getByText('Tuner 1.0').click();
  await expect(page.getByText('Removing kernel extensions is turned off')).toBeVisible();
  await expect(page.getByRole('button', { name: /^Remove/ })).toHaveCount(0);

  const opening = app.waitForEvent('window');
  await chooseMenuItem(app, 'Settings…');
  const settings = await opening;
  for (const label of ['Schedule', 'Mirror']) await expect(settings.getByLabel(label)).toBeDisabled();
  await expect(settings.getByLabel('Mirror')).toHaveValue(feed.url);
  expect(
    (await settings.evaluate(() => window.castellan.request('settings:change', { checkEveryHours: 0 }))).ok,
  ).toBe(false);
});
