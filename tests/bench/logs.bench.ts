import { spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { logRecord } from '../../electron/samples/made-up-logs';
import { answerDialogsWith, chooseMenuItem, expect, headline, test } from '../e2e/app';
import { CLI } from '../support/cli';
import { BIG_ID, START_MS } from '../support/logs';
import { removeScratchFolders, scratchFile, scratchFolder } from '../support/scratch';
import { alternate, elapsedMs, median, printRatio } from './measure';

const UUID = '08BE9FFA-72BE-3ECE-B5C2-B87D752ABFF4';
const RECORDS_PER_WRITE = 900;
const REPORT_MEMORY = `process.on('exit', () => console.error('peak ' + process.resourceUsage().maxRSS / 1024));`;
const BARE_LOOP = `require('node:readline')
  .createInterface({ input: require('node:fs').createReadStream(process.argv[2]) })
  .on('line', (line) => JSON.parse(line));`;

test.afterAll(removeScratchFolders);

/** With all the fields of a real record, and so about 1.1 KB. */
function lineOf(index) {
  const record = logRecord(
    START_MS + index * 37,
    `Request ${index} for "/Volumes/Example/item ${index % 977}" ended in ${index % 89} ms`,
    {
      messageType: index % 41 === 0 ? 'Error' : 'Info',
      processImagePath: `/System/Library/CoreServices/Example/daemon${index % 150}`,
      senderImagePath: '/System/Library/PrivateFrameworks/Example.framework/Versions/A/Example',
      subsystem: 'com.example.subsystem',
      category: 'Engine',
      formatString: '%{public}@',
      source: null,
      backtrace: { frames: [{ imageOffset: 11_312, imageUUID: UUID }] },
      ...Object.fromEntries(['timezoneName', 'personaName', 'launchPersonaName'].map((name) => [name, ''])),
      ...Object.fromEntries(['bootUUID', 'senderImageUUID', 'processImageUUID'].map((name) => [name, UUID])),
      ...Object.fromEntries(
        ['userID', 'activityIdentifier', 'parentActivityIdentifier', 'personaType', 'launchPersonaType'].map(
          (name) => [name, 0],
        ),
      ),
      ...Object.fromEntries(
        ['threadID', 'personaID', 'launchPersonaID', 'senderProgramCounter'].map((name) => [
          name,
          5_107_671 + index,
        ]),
      ),
      machTimestamp: 30_871_073_097_072 + index,
    },
  );
  return `{"traceID":${BIG_ID},${JSON.stringify(record).slice(1).replaceAll('/', '\\/')}\n`;
}

function logOf(megabytes) {
  const path = join(scratchFolder(), `${megabytes}.ndjson`);
  for (let [index, bytes] = [0, 0]; bytes < megabytes * 1e6; index += RECORDS_PER_WRITE) {
    const text = Array.from({ length: RECORDS_PER_WRITE }, (_, step) => lineOf(index + step)).join('');
    appendFileSync(path, text);
    bytes += text.length;
  }
  appendFileSync(path, '{"finished":1}\n');
  return path;
}

const quietly = (program, ...args) =>
  spawnSync(program, args, { stdio: ['ignore', 'ignore', 'pipe'], encoding: 'utf8' });
const jqMs = (path) => elapsedMs(() => expect(quietly('jq', '-c', '.', path).status).toBe(0));
const figures = ({ ours, baseline }, key, baselineKey = key) => ({
  ours: ours.map((run) => run[key]),
  baseline: baseline.map((run) => run[baselineKey]),
});

/** In the page: opens the log, and watches each frame until it is loaded, or only until its first rows are drawn. */
async function watchLoading(isWhole) {
  const startMs = performance.now();
  const result = { longestFrameMs: 0, longestReplyMs: 0 };
  let isDone = false;
  const asking = (async () => {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, 200));
      if (isDone) return;
      const askedMs = performance.now();
      await window.castellan.request('logs:rows', { first: 0, count: 40 });
      result.longestReplyMs = Math.max(result.longestReplyMs, performance.now() - askedMs);
    }
  })();
  void window.castellan.request('logs:choose');
  for (let lastMs = startMs; !isDone; lastMs = performance.now()) {
    await new Promise(requestAnimationFrame);
    result.longestFrameMs = Math.max(result.longestFrameMs, performance.now() - lastMs);
    if (!document.querySelector('[role=grid]')?.textContent.includes('Request 0 ')) continue;
    result.firstRowsMs ??= performance.now() - startMs;
    result.loadedMs = performance.now() - startMs;
    isDone = !isWhole || document.querySelector('.headline').textContent.includes('entries');
  }
  await asking;
  return result;
}

test('a log in the window', async ({ launch }) => {
  test.skip(process.platform !== 'linux', 'It reads memory from /proc');
  test.setTimeout(1_800_000);
  const [small, medium, large] = [1, 100, 1000].map(logOf);
  async function openLogs() {
    const { app, page } = await launch(null, ['--sample', '--offline']);
    await chooseMenuItem(app, 'Logs');
    await expect(headline(page)).toContainText('6 entries');
    return { app, page };
  }
  async function load({ app, page }, path, isWhole) {
    await answerDialogsWith(app, path);
    return page.evaluate(watchLoading, isWhole);
  }

  const window = await openLogs();
  async function timeFromRest(path, isWhole) {
    const times = await load(window, path, isWhole);
    await window.page.getByRole('button', { name: 'Close', exact: true }).click();
    await expect(headline(window.page)).toContainText('6 entries');
    await window.page.waitForTimeout(500);
    return times;
  }
  const starts = await alternate(
    25,
    () => timeFromRest(large, false),
    () => timeFromRest(small, true),
  );
  printRatio('First rows of 1 GB, against loading 1 MB', figures(starts, 'firstRowsMs', 'loadedMs'), 1);
  await window.app.close();

  /** The peak of each process, added up. */
  async function loadAfresh(path) {
    const fresh = await openLogs();
    const times = await load(fresh, path, true);
    const pids = await fresh.app.evaluate(({ app }) => app.getAppMetrics().map(({ pid }) => pid));
    const peaks = pids.map(
      (pid) => Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024,
    );
    await fresh.app.close();
    return { ...times, peakMb: peaks.reduce((sum, each) => sum + each), mainPeakMb: peaks[0] };
  }
  const sizes = await alternate(
    3,
    () => loadAfresh(large),
    () => loadAfresh(medium),
  );
  printRatio('Peak memory for 1 GB, against 100 MB', figures(sizes, 'peakMb'), 1.5, 'MB');
  printRatio('The same, in the main process alone', figures(sizes, 'mainPeakMb'), 1.5, 'MB');
  const loads = await alternate(
    3,
    () => loadAfresh(large),
    async () => ({ loadedMs: await jqMs(large) }),
  );
  printRatio('Loading 1 GB, against jq', figures(loads, 'loadedMs'), 1);
  const [frameMs, replyMs] = ['longestFrameMs', 'longestReplyMs'].map((key) =>
    median(loads.ours.map((run) => run[key])).toFixed(0),
  );
  console.log(
    `Meanwhile the longest frame took ${frameMs} ms, and the longest request for rows ${replyMs} ms`,
  );
});

test('a log on the command line', async () => {
  test.setTimeout(1_800_000);
  const [medium, large] = [100, 1000].map(logOf);
  const reporter = scratchFile('memory.cjs', REPORT_MEMORY);
  async function print(path) {
    let result;
    const ms = await elapsedMs(
      () =>
        (result = quietly(process.execPath, '--require', reporter, CLI, 'logs', '--json', '--from', path)),
    );
    expect(result.status).toBe(0);
    return { ms, peakMb: Number(/peak (\S+)/.exec(result.stderr)[1]) };
  }
  const runs = await alternate(
    3,
    () => print(large),
    async () => ({ ms: await jqMs(large), peakMb: (await print(medium)).peakMb }),
  );
  printRatio('Printing 1 GB, against jq', figures(runs, 'ms'), 1);
  printRatio('Its peak memory, against 100 MB', figures(runs, 'peakMb'), 1.5, 'MB');
});

test('searching and printing a log, against a bare loop', async () => {
  test.setTimeout(600_000);
  const large = logOf(1000);
  const loop = scratchFile('loop.cjs', BARE_LOOP);
  async function run(...args) {
    let result;
    const ms = await elapsedMs(() => (result = quietly(process.execPath, ...args)));
    expect(result.status).toBe(0);
    return { ms, stderr: result.stderr };
  }
  const logs = (...flags) => run(CLI, 'logs', '--from', large, ...flags);
  async function searchAndPrint() {
    const [search, json] = [await logs('--search', 'daemon149'), await logs('--json')];
    const [foundCount, entryCount] = [search, json].map(({ stderr }) =>
      Number(/([\d,]+) entries/.exec(stderr)[1].replaceAll(',', '')),
    );
    expect(foundCount).toBe(entryCount / 150);
    return { searchMs: search.ms, jsonMs: json.ms };
  }
  const runs = await alternate(9, searchAndPrint, () => run(loop, large));
  printRatio('Searching 1 GB for a word, against parsing each line', figures(runs, 'searchMs', 'ms'), 0.5);
  printRatio('Printing 1 GB as JSON, against parsing each line', figures(runs, 'jsonMs', 'ms'), 2);
});
