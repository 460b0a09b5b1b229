import { button, chooseMenuItem, expect, expectAccessible, headline, test } from './app';

test('in the smallest window, no verdict scrolls sideways, and each answer leads to its next step', async ({
  launch,
}) => {
  const { app, page } = await launch(null, ['--sample', 'neglected', '--offline']);
  await expect(headline(page)).toContainText('macOS is out of date');
  const widthPx = await app.evaluate(({ BrowserWindow }) => {
    const [window] = BrowserWindow.getAllWindows();
    window.setSize(...window.getMinimumSize());
    return window.getMinimumSize()[0];
  });
  await expect.poll(() => page.evaluate(() => innerWidth)).toBeLessThanOrEqual(widthPx);

  for (const [view, group] of [
    ['XProtect', 'Past updates'],
    ['History', 'Timeline'],
    ['Storage', 'Needs attention'],
    ['Extensions', 'Leftovers'],
    ['Background Items', /^\d+ items$/],
    ['Status', 'Needs attention'],
  ]) {
    await chooseMenuItem(app, view);
    await expect(page.getByRole('region', { name: group })).toBeVisible();
    await expect
      .poll(() => page.locator('.scroller').evaluate((pane) => pane.scrollWidth - pane.clientWidth), {
        message: view,
      })
      .toBe(0);
  }

  await chooseMenuItem(app, 'Background Items');
  await expect(headline(page)).toContainText('2 items look unusual.');
  await expectAccessible(page);
  await button(page, 'Show Items Worth a Look').click();
  await expect(page.getByRole('region', { name: '6 of 13 items' })).toContainText('May be posing as Apple’s');

  await chooseMenuItem(app, 'XProtect');
  await expect(headline(page)).toContainText(/^XProtect is out of date.*has 8 rules/);
  await expect(button(page, 'Update…')).toBeVisible();
  await expect(page.getByRole('region', { name: 'What XProtect looks for' })).toContainText(
    '7 rules for the malware families and 1 other rule',
  );

  await chooseMenuItem(app, 'History');
  await expect(headline(page)).toContainText(/^macOS crashed.*com\.example\.mixer\.driver/);
  await button(page, 'Show the Crash').click();
  await expect(page.getByText('This Mac restarted after a kernel panic')).toBeInViewport();
  await button(page, 'Show the Suspect').click();
  await expect(page.locator('details[open]')).toContainText('Suspect in a crash');
});
