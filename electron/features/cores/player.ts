import { basename } from 'node:path';
import type { LiveEvent } from '../../api/cores';
import { FRAME_POINTS } from '../../api/cores-columns';
import type { CoresControl, CoresView, Frame, Moment, Plot, Stretch } from '../../api/cores-view';
import { heaviness, HEAVY_RATIO } from '../../api/cores-wording';
import { frameOf } from './frames';
import type { LiveFeed } from './live-feed';
import type { LiveHistory } from './live-history';
import { clockOffsetMsOf, gaugesOf, momentAt } from './moments';
import type { Recorder } from './recording';
import { durationMsOf, type Trace } from './trace';
import { Viewport } from './viewport';

const PLAYBACK_TICK_MS = 100;
// Text costs far more to draw than charts, and nobody can read it faster.
const VIEW_EVERY_MS = 1000;
/** However short a file, its cursor takes at least this many steps across the charts as it plays. */
const LEAST_CURSOR_STEPS = 30;

export interface PlayerSurroundings {
  feed: LiveFeed;
  history: LiveHistory;
  onFrame(frame: Frame): void;
  onView(view: CoresView): void;
  ownCpuRatio(): number | null;
  isMac: boolean;
  nowMs(): number;
}

export interface OpenFile {
  source: CoresView['source'];
  trace: Trace;
  notes: string[];
}

/** A newcomer among these is named at once, however soon after the last view. */
const heavyPidsOf = (moment: Moment | null): number[] =>
  (moment?.processes ?? []).filter((process) => heaviness(process) >= HEAVY_RATIO).map(({ pid }) => pid);

/** What the Cores view shows, of the live computer or a file, and when the window is told. */
export class CoresPlayer {
  private settings = {
    isWatched: false,
    intervalMs: 1000,
    hoverRatio: null as number | null,
    pinnedPid: null as number | null,
  };
  private readonly liveViewport = new Viewport(false);
  private file: (OpenFile & { viewport: Viewport; clockOffsetMs: number | null; isPlaying: boolean }) | null =
    null;
  private recorder: Recorder | null = null;
  private playback: NodeJS.Timeout | undefined;
  private sent = {
    frameAtMs: 0,
    viewAtMs: 0,
    frameKey: '',
    plots: [] as Plot[],
    moment: null as Moment | null,
  };

  constructor(private readonly surroundings: PlayerSurroundings) {
    surroundings.feed.listen((event) => this.accept(event));
  }

  get trace(): Trace | null {
    return this.file?.trace ?? this.surroundings.history.trace;
  }

  get isLive(): boolean {
    return this.file === null;
  }

  get shown(): Stretch {
    return this.viewport.shown(this.presentMs);
  }

  control({ spanMs, zoom, cursorMs, cursorRow, isPaused, ...settings }: CoresControl): void {
    const { trace, viewport, file } = this;
    this.settings = { ...this.settings, ...settings };
    if (settings.pinnedPid !== undefined) this.surroundings.feed.pin(settings.pinnedPid);
    // A page that has just come on screen has nothing yet.
    if (settings.isWatched) this.sent.frameKey = '';
    if (spanMs !== undefined) viewport.setSpan(trace, spanMs);
    if (cursorMs === null || isPaused === false) viewport.follow();
    if (trace) {
      const row = trace.rows[cursorRow ?? -1];
      const targetMs = row ? (row.fromMs + row.toMs) / 2 : cursorMs;
      if (zoom) viewport.zoom(trace, zoom);
      else if (typeof targetMs === 'number') viewport.moveCursor(trace, targetMs);
      else if (isPaused) viewport.moveCursor(trace, viewport.cursorMs ?? trace.held.toMs);
      else if (isPaused === false && file && trace.indexAt(viewport.cursorMs ?? 0) >= trace.rows.length - 1)
        viewport.moveCursor(trace, trace.held.fromMs);
      if (file) file.isPlaying = !zoom && targetMs === undefined && !(isPaused ?? !file.isPlaying);
    }
    this.reconcile();
  }

  /** Null goes back to the live computer. */
  open(file: OpenFile | null): void {
    this.file = file && {
      ...file,
      viewport: Viewport.ofWholeFile(file.trace),
      clockOffsetMs: clockOffsetMsOf(file.trace),
      isPlaying: false,
    };
    this.liveViewport.follow();
    this.sent.frameKey = '';
    this.control({ pinnedPid: null, hoverRatio: null });
  }

  /** Returns the recorder that this one replaces, for the caller to close. */
  record(recorder: Recorder | null): Recorder | null {
    const previous = this.recorder;
    this.recorder = recorder;
    this.reconcile();
    return previous;
  }

  private get viewport(): Viewport {
    return this.file?.viewport ?? this.liveViewport;
  }

  /** During a gap the present moves on, so that the last load is not passed off as current. */
  private get presentMs(): number {
    const { history, nowMs } = this.surroundings;
    return history.latest?.endMs ?? Math.max(nowMs(), history.trace?.held.toMs ?? 0);
  }

  /** Starts and stops sampling and playback to suit what is wanted. Nothing runs for nobody. */
  private reconcile(): void {
    const { isWatched, intervalMs } = this.settings;
    this.surroundings.feed.want('view', this.recorder || (isWatched && !this.file) ? intervalMs : null);
    if (this.file?.isPlaying && isWatched)
      this.playback ??= setInterval(() => this.advance(), PLAYBACK_TICK_MS);
    else {
      clearInterval(this.playback);
      this.playback = undefined;
    }
    this.send(true);
  }

  private advance(): void {
    if (!this.file) return;
    const { trace, viewport } = this.file;
    viewport.moveCursor(trace, (viewport.cursorMs ?? 0) + PLAYBACK_TICK_MS, 'end');
    if (viewport.cursorMs === trace.held.toMs) this.control({ isPaused: true });
    else this.send(false);
  }

  private accept(event: LiveEvent): void {
    const { latest, trace } = this.surroundings.history;
    if (event.kind === 'sample' && latest) this.recorder?.add(latest.sample, latest.endMs);
    // A moment that is no longer kept would read as one at which nothing was measured.
    const { cursorMs } = this.liveViewport;
    if (trace && cursorMs !== null && (cursorMs < trace.held.fromMs || cursorMs > trace.held.toMs))
      this.liveViewport.follow();
    if (!this.file && event.kind !== 'appeared') this.send(event.kind === 'gap');
  }

  private send(isUrgent: boolean): void {
    if (!this.settings.isWatched) return;
    const { trace, shown, sent } = this;
    const nowMs = this.surroundings.nowMs();
    // A little early is on time, or jitter would skip every other turn.
    const isDue = (sentAtMs: number, everyMs: number): boolean =>
      isUrgent || Math.abs(nowMs - sentAtMs) >= everyMs - PLAYBACK_TICK_MS * 0.8;

    const frameKey = `${shown.fromMs} ${shown.toMs}`;
    const wantsFrame =
      frameKey !== sent.frameKey && isDue(sent.frameAtMs, durationMsOf(shown) / FRAME_POINTS);
    const drawn = trace && (wantsFrame || sent.plots.length === 0) ? frameOf(trace, shown) : null;
    const plots = drawn?.plots ?? sent.plots;
    const moment = trace && momentAt(trace, this.momentMs(shown));
    const hasNews =
      JSON.stringify(plots) !== JSON.stringify(sent.plots) ||
      Boolean(moment) !== Boolean(sent.moment) ||
      (!this.file && heavyPidsOf(moment).some((pid) => !heavyPidsOf(sent.moment).includes(pid)));

    // The view goes first, as it says what the frame's bytes stand for.
    if (hasNews || isDue(sent.viewAtMs, Math.min(VIEW_EVERY_MS, durationMsOf(shown) / LEAST_CURSOR_STEPS))) {
      Object.assign(sent, { viewAtMs: nowMs, plots, moment });
      this.surroundings.onView(this.view(shown, plots, moment));
    }
    if (!drawn) return;
    Object.assign(sent, { frameAtMs: nowMs, frameKey });
    this.surroundings.onFrame(drawn.frame);
  }

  private momentMs(shown: Stretch): number {
    const { hoverRatio } = this.settings;
    if (hoverRatio !== null) return shown.fromMs + hoverRatio * durationMsOf(shown);
    return this.viewport.cursorMs ?? shown.toMs;
  }

  private view(shown: Stretch, plots: Plot[], moment: Moment | null): CoresView {
    const { trace, file, viewport } = this;
    const { history, isMac, ownCpuRatio } = this.surroundings;
    const isPresent = !file && moment !== null && moment.toMs === history.latest?.endMs;
    const appCpuRatio = file ? null : ownCpuRatio();
    const isWaiting = !file && !history.latest && history.problems.length === 0 && viewport.cursorMs === null;
    const isFollowing = viewport.cursorMs === null && this.settings.hoverRatio === null;
    const rowCount = trace?.rows.length ?? 0;
    return {
      source: file?.source ?? { kind: 'live' },
      loading: isWaiting ? 'Taking the first measurement…' : null,
      layout: trace?.layout ?? [],
      plots,
      gauges: trace ? gaugesOf(trace) : [],
      hasProcesses: trace?.hasProcesses ?? false,
      intervalMs: this.settings.intervalMs,
      isPaused: file ? !file.isPlaying : viewport.cursorMs !== null,
      isPresent,
      held: trace?.held ?? shown,
      shown,
      clockOffsetMs: file ? file.clockOffsetMs : 0,
      rowCount,
      cursorRow: Math.min(rowCount - 1, trace?.indexAt(viewport.cursorMs ?? Infinity) ?? 0),
      cursorRatio: isFollowing ? null : (this.momentMs(shown) - shown.fromMs) / durationMsOf(shown),
      moment,
      pinnedPid: this.settings.pinnedPid,
      threads: isPresent ? (history.latest?.threads ?? null) : null,
      isMac,
      recordingName: this.recorder && basename(this.recorder.path),
      ownCpuRatio: appCpuRatio === null ? null : appCpuRatio + (history.latest?.helperCpuRatio ?? 0),
      isInterrupted: !file && !history.latest,
      problems: file?.notes ?? history.problems,
    };
  }
}
