import { join } from 'node:path';
import { isoTime } from '../../electron/base/time';
import { scanEvents } from '../../electron/features/history/events';
import { INSTALL_HISTORY } from '../../electron/macos/install-history';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { openDatabase } from '../../electron/store/database';
import { storedTimeline } from '../../electron/store/timeline';
import { expect, finishedChecking, test } from '../e2e/app';
import { FakeMac } from '../fake-mac/fake-mac';
import { castellan } from '../support/cli';
import { DAY_MS } from '../support/feed-server';
import { alternate, elapsedMs, printRatio } from './measure';

const SCANS_PER_DAY = 50;

async function macWithHistory(days, feed) {
  const daysAgo = (count) => Math.floor(Date.now() / 1000) * 1000 - count * DAY_MS;
  const installs = Array.from({ length: days }, (_, day) => ({
    date: new Date(daysAgo(day)),
    displayName: day % 7 === 0 ? 'XProtectPlistConfigData' : `App ${day % 40}`,
    displayVersion: String(5356 - Math.floor(day / 7)),
  }));
  const mac = new FakeMac(new MadeUpMac().scans().plist(INSTALL_HISTORY, installs));
  const database = openDatabase(join(mac.home, 'castellan.db'), console.error);
  const scans = Array.from({ length: days * SCANS_PER_DAY }, (_, index) => ({
    module: `Module${index % 25}`,
    time: isoTime(daysAgo(index / SCANS_PER_DAY)),
    status: 'NoThreatDetected',
    outcome: 'clean',
    causedBy: [],
  }));
  storedTimeline(database).add(scans.flatMap(scanEvents));
  database.close();
  await castellan(['status', '--feed', feed.url], mac);
  return mac;
}

test('history', async ({ feed, launch }) => {
  const macs = [await macWithHistory(3653, feed), await macWithHistory(7, feed)];
  const onTerminal = (mac) => () =>
    elapsedMs(async () => expect((await castellan(['history', '--offline'], mac)).exit).toBe(0));
  printRatio('castellan history, ten years against one week', await alternate(9, ...macs.map(onTerminal)), 2);

  const inWindow = (mac) => async () => {
    const { app, page } = await launch(mac);
    await finishedChecking(page);
    const openingMs = await page.evaluate(async () => {
      const start = performance.now();
      [...document.querySelectorAll('.sidebar button')]
        .find(({ textContent }) => textContent === 'History')
        .click();
      while (!document.querySelector('.event') || !document.querySelector('.recharts-line-curve'))
        await new Promise(requestAnimationFrame);
      return performance.now() - start;
    });
    await app.close();
    return openingMs;
  };
  printRatio('The History view, ten years against one week', await alternate(5, ...macs.map(inWindow)), 2);
});
