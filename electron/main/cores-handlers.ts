import { app, dialog } from 'electron';
import { basename } from 'node:path';
import { Refusal } from '../base/errors';
import type { Castellan } from '../compose';
import { frequenciesIn } from '../features/cores/moments';
import { CoresPlayer } from '../features/cores/player';
import { Recorder, samplesFrom, traceOf } from '../features/cores/recording';
import { madeUpCoreSamples, SAMPLE_CHIP } from '../samples/made-up-cores';
import type { BusyWork } from './busy-work';
import type { Handlers } from './dispatch';
import { chooseSavePath, saveAndSay } from './save-file';
import type { AppWindow } from './window';
import { liveFeed, liveHistory } from './live-cores';

const MOST_NOTES = 5;
const LEAST_COST_WINDOW_MS = 900;

function ownCpuMeter(): () => number | null {
  const read = () => ({
    atMs: performance.now(),
    seconds: app.getAppMetrics().reduce((sum, { cpu }) => sum + (cpu.cumulativeCPUUsage ?? 0), 0),
  });
  let last = read();
  let ratio: number | null = null;
  return () => {
    if (performance.now() - last.atMs < LEAST_COST_WINDOW_MS) return ratio;
    const now = read();
    ratio =
      now.seconds >= last.seconds ? ((now.seconds - last.seconds) * 1000) / (now.atMs - last.atMs) : null;
    last = now;
    return ratio;
  };
}

export function coresHandlers(castellan: Castellan, window: AppWindow, busy: BusyWork) {
  const player = new CoresPlayer({
    feed: liveFeed,
    history: liveHistory,
    onFrame: (frame) => window.send('cores-frame', frame),
    onView: (view) => window.send('cores', view),
    ownCpuRatio: ownCpuMeter(),
    isMac: castellan.machine.isMac,
    nowMs: () => Date.now(),
  });

  // The page says whether it shows the view. Only the window knows that it has been hidden or closed.
  let pageShowsView = false;
  const followed = new WeakSet<object>();
  function followWindow(): void {
    const current = window.current();
    if (!current || current.isDestroyed()) pageShowsView = false;
    else if (!followed.has(current)) {
      followed.add(current);
      current
        .on('hide', followWindow)
        .on('show', followWindow)
        .on('minimize', followWindow)
        .on('restore', followWindow)
        .on('closed', followWindow);
    }
    player.control({ isWatched: pageShowsView && Boolean(current?.isVisible() && !current.isMinimized()) });
  }

  async function openFile(path: string): Promise<void> {
    await busy.during(`Reading ${basename(path)}…`, async (signal) => {
      const notes: string[] = [];
      const trace = await traceOf(
        samplesFrom(path, (note) => notes.length < MOST_NOTES && notes.push(note), signal),
      );
      player.open({ source: { kind: 'file', name: basename(path) }, trace, notes });
      window.send('navigate', 'cores');
      window.send('message', { tone: 'done', text: `Opened ${basename(path)}.` });
    });
  }

  return {
    'cores:control'({ isWatched, ...changes }) {
      if (Object.keys(changes).length > 0) player.control(changes);
      if (isWatched === undefined) return;
      pageShowsView = isWatched;
      followWindow();
    },
    'cores:drop': ({ path }) => openFile(path),
    async 'cores:open'(what) {
      if (what === 'live') return player.open(null);
      if (what === 'sample')
        return player.open({
          source: { kind: 'sample', name: SAMPLE_CHIP },
          trace: await traceOf(madeUpCoreSamples()),
          notes: [],
        });
      const { filePaths } = await dialog.showOpenDialog(window.show(), {
        properties: ['openFile'],
        message: 'Choose a recording made in Cores, or a file from Apple’s powermetrics tool.',
      });
      return filePaths[0] ? openFile(filePaths[0]) : undefined;
    },
    'cores:frequencies': () => (player.trace ? frequenciesIn(player.trace, player.shown) : []),
    async 'cores:record'(isOn) {
      if (isOn && !player.isLive)
        throw new Refusal('Only this computer can be recorded. Choose Back to Live first.');
      const path = isOn ? await chooseSavePath(window, 'recording', 'ndjson') : null;
      if (isOn && !path) return;
      const onFailure = (text: string): void => {
        player.record(null);
        window.send('message', { tone: 'error', text });
      };
      const finished = player.record(path ? new Recorder(path, onFailure) : null);
      if (!finished) return;
      const outcome = await finished.close();
      if (outcome === 'empty')
        throw new Refusal('Nothing was saved, as the recording ended before its first sample.');
      if (outcome === 'saved')
        window.send('message', { tone: 'done', text: `Saved ${basename(finished.path)}.` });
    },
    async 'cores:export-csv'() {
      const { trace, isLive } = player;
      if (!trace) throw new Refusal('Nothing has been measured yet, so there is nothing to export.');
      const path = await chooseSavePath(window, 'cores', 'csv');
      if (path)
        await saveAndSay(window, path, (await import('../features/cores/export')).traceCsv(trace, isLive));
    },
    async 'cores:export-png'({ bytes }) {
      const path = await chooseSavePath(window, 'cores', 'png');
      if (path) await saveAndSay(window, path, bytes);
    },
  } satisfies Partial<Handlers>;
}
