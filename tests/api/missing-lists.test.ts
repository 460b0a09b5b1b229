import { expect, test } from 'vitest';
import { DOWNLOAD_FAILED, PUBLIC_ORIGIN, whyListsAreMissing } from '../../electron/api/missing-lists';
import { withoutTitle } from '../../electron/api/wording';
import { reportText } from '../../electron/features/verdict/report-text';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { FakeMac } from '../fake-mac/fake-mac';
import { startFeedServer } from '../support/feed-server';
import { judge } from '../support/judge';
import { statusInProcess } from '../support/status-in-process';

const printed = async (...args) =>
  (await statusInProcess(['--quick', ...args], { env: new FakeMac(new MadeUpMac()).env })).stdout;

test('a first run in offline mode says once why checks are unknown, and what to do', async () => {
  expect((await printed('--offline')).match(/Turn off “Stay offline”/g)).toHaveLength(1);
});

test('a broken mirror is named, with its answer', async () => {
  const feed = await startFeedServer();
  feed.misbehave = (response) => response.writeHead(503).end();
  const text = await printed('--feed', feed.url).finally(() => feed.stop());
  expect(text).toMatch(/from the mirror at http:\S+: the server answered 503\. Check the mirror’s address/);
});

test('with no network, the remedy is to connect', async () => {
  const report = await judge(new MadeUpMac(), {});
  const files = report.reference.files.map((file) => ({
    ...file,
    problem: `${DOWNLOAD_FAILED} (ENOTFOUND)`,
  }));
  const why = whyListsAreMissing({
    ...report,
    reference: { ...report.reference, origin: PUBLIC_ORIGIN, files },
  });
  expect(why).toMatch(/could not be reached\. Connect this Mac to the internet/);
  expect(reportText(report)).toContain('The saved file holds no recent copy');
});

test('nothing is said of the lists when no check lacks one', async () => {
  expect(whyListsAreMissing(await judge(new MadeUpMac()))).toBeNull();
});

test.each([
  ['FileVault', 'FileVault is off.', 'Off.'],
  ['FileVault', 'FileVault will not be on until the next login.', 'Will not be on until the next login.'],
  ['Automatic updates', 'Automatic updates are off for security data.', 'Off for security data.'],
  ['macOS', 'macOS 12 no longer gets security updates.', 'macOS 12 no longer gets security updates.'],
])('under %s, “%s” reads “%s”', (title, summary, shown) => {
  expect(withoutTitle(title, summary)).toBe(shown);
});
