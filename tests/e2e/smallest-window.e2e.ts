import { chooseMenuItem, expect, headline, test } from './app';

test('no verdict scrolls sideways in the smallest window', async ({ launch }) => {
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
});
