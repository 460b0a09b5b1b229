import { app, Menu, Notification, powerMonitor, Tray } from 'electron';
import * as z from 'zod/mini';
import { AREA_IDS, VIEW_OF_AREA } from '../api/areas';
import { dateAndTime } from '../api/format';
import type { Check } from '../api/status';
import { parseJsonOrNull } from '../base/json';
import { joinWithAnd, shorten } from '../base/text';
import type { Castellan } from '../compose';
import { attentionOf } from '../features/settings/acknowledgements';
import { summariseItems, summariseRules } from '../features/watch/announcements';
import { Messenger } from '../features/watch/messenger';
import { NewsMessenger, type Announcement } from '../features/watch/news-messenger';
import { isCheckDue } from '../features/watch/schedule';
import type { GraphActions } from './menu-bar-graph';
import type { StatusSession } from './status-session';
import { trayIcon } from './tray-icon';
import type { AppWindow } from './window';

const TICK_MS = 60_000;
// Wi-Fi takes a moment to come back, and a check without it would be all unknowns.
const SETTLE_AFTER_WAKE_MS = 10_000;
const TOLD_NOTE = 'told';
const toldSchema = z.record(z.string(), z.number());

/** The scheduled check, the menu bar items, the Dock badge and notifications. None of them needs a window. */
export class Watch {
  private tray: Tray | null = null;
  /** Gives the way to hide the graph, whose code is loaded only once it is chosen. */
  private graph: Promise<() => void> | null = null;
  private readonly messenger = new Messenger({
    readTold: () =>
      toldSchema.safeParse(parseJsonOrNull(this.castellan.readNote(TOLD_NOTE) ?? '')).data ?? {},
    writeTold: (told) => this.castellan.writeNote(TOLD_NOTE, JSON.stringify(told)),
    notify: (news) => this.notify(news),
  });
  private readonly itemMessenger: NewsMessenger;
  private readonly ruleMessenger: NewsMessenger;
  private lastAttemptMs: number | null = null;
  private timer: NodeJS.Timeout | undefined;
  /** The latest about each check. Held, as one that is collected loses its handlers, and macOS withdraws it. */
  private readonly notifications = new Map<string, Notification>();

  constructor(
    private readonly castellan: Castellan,
    private readonly status: StatusSession,
    private readonly windows: { main: AppWindow; settings: AppWindow },
    private readonly showCores: GraphActions['showCores'],
  ) {
    this.itemMessenger = new NewsMessenger(castellan.itemNews, summariseItems, (announcement) =>
      this.post('item-news', announcement, () => windows.main.send('navigate', VIEW_OF_AREA.items)),
    );
    this.ruleMessenger = new NewsMessenger(castellan.ruleNews, summariseRules, (announcement) =>
      this.post('rule-news', announcement, () => windows.main.send('navigate', 'xprotect')),
    );
  }

  start(): void {
    this.refresh();
    if (!this.castellan.machine.isMac) return;
    powerMonitor.on('suspend', () => clearTimeout(this.timer));
    powerMonitor.on('resume', () => this.tickAfter(SETTLE_AFTER_WAKE_MS));
    this.tickAfter(this.windows.main.current() ? TICK_MS : 0);
  }

  hasMenuBarItem(): boolean {
    return this.tray !== null || this.graph !== null;
  }

  onResults(): void {
    this.refresh();
    this.tellNews();
    this.tellOfEvents();
  }

  /** Brings the menu bar items and the badge into line with the settings and the last result. */
  refresh(): void {
    const settings = this.castellan.settings.read();
    const report = this.status.liveReport();
    const { attentionIds, answer } = attentionOf(report?.checks ?? [], settings);
    const count = attentionIds.length;
    app.dock?.setBadge(count > 0 ? String(count) : '');
    this.showGraph(settings.menuBarGraph);
    if (!settings.menuBarItem) {
      this.tray?.destroy();
      this.tray = null;
      return;
    }
    const headline = report ? answer.headline : 'This Mac has not been checked yet.';
    const checkedAt = report && dateAndTime(report.checkedAt);
    const icon = trayIcon(count > 0);
    this.tray ??= new Tray(icon);
    this.tray.setImage(icon);
    this.tray.setToolTip(headline);
    this.tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: shorten(headline, 80), enabled: false },
        ...(checkedAt ? [{ label: `Last checked ${checkedAt}`, enabled: false }] : []),
        { type: 'separator' },
        { label: 'Open Castellan', click: () => this.windows.main.show() },
        {
          label: 'Check Now',
          enabled: this.castellan.machine.isMac,
          click: () => void this.status.checkThisMac(),
        },
        { label: 'Settings…', click: () => this.windows.settings.show() },
        { type: 'separator' },
        { role: 'quit' },
      ]),
    );
  }

  /** The first notification makes macOS ask whether to allow them. False if it was refused. */
  async confirmWatching(): Promise<boolean> {
    const body = 'You will get a notification like this one when something on this Mac needs attention.';
    return Notification.isSupported() && this.post('watching', { title: 'Castellan is keeping watch', body });
  }

  private showGraph(isOn: boolean): void {
    if (!isOn) {
      void this.graph?.then((hide) => hide());
      this.graph = null;
      return;
    }
    const actions = { showCores: this.showCores, showSettings: () => void this.windows.settings.show() };
    this.graph ??= import('./menu-bar-graph').then(({ showMenuBarGraph }) =>
      showMenuBarGraph(actions, this.castellan.machine.isMac),
    );
  }

  private tellNews(): void {
    const checks = this.status.liveReport()?.checks ?? [];
    const settings = this.castellan.settings.read();
    const known = attentionOf(checks, settings).acknowledgedIds;
    const isOnScreen = this.windows.main.current()?.isFocused() && this.status.view().source.kind === 'live';
    void this.messenger.tell(
      checks,
      ({ id }) => settings.notifications && !isOnScreen && !known.includes(id),
    );
  }

  /** Also while the window is in front: a new item or rule leaves its check passing, so the headline does not show it. */
  private tellOfEvents(): void {
    const isIgnored = ({ area, reason }: Check): boolean => area === 'items' && reason === 'ignored';
    void this.itemMessenger.tell(
      () => this.castellan.settings.read().notifications && !this.status.liveReport()?.checks.some(isIgnored),
    );
    void this.ruleMessenger.tell(() => this.castellan.settings.read().notifications);
  }

  private notify([worst, ...others]: readonly [Check, ...Check[]]): Promise<boolean> {
    return this.post(worst.id, {
      title: `Needs attention: ${worst.title}`,
      body: [
        worst.summary,
        others.length > 0 && `Also check ${joinWithAnd(others.map(({ title }) => title))}.`,
      ]
        .filter(Boolean)
        .join(' '),
    });
  }

  private post(subject: string, announcement: Announcement, onOpened?: () => void): Promise<boolean> {
    const notification = new Notification(announcement);
    this.notifications.set(subject, notification);
    return new Promise((resolve) => {
      notification
        .on('show', () => resolve(true))
        .on('failed', () => resolve(false))
        .on('click', () => {
          this.windows.main.show();
          onOpened?.();
        })
        .show();
    });
  }

  private tickAfter(delayMs: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.tickAfter(TICK_MS);
      if (this.messenger.wasRefused()) this.tellNews();
      // The command line may have seen a new item or an update since.
      this.tellOfEvents();
      const report = this.status.liveReport();
      // Plain `status` on the command line checks only one area, and a stopped check only a part.
      const isWhole =
        AREA_IDS.every((id) => report?.checks.some(({ area }) => area === id)) &&
        report?.checks.every((check) => check.checkedAt);
      const checkedAt = isWhole ? report?.checkedAt : undefined;
      const isDueSince = (timeMs: number | null): boolean =>
        isCheckDue(timeMs, this.castellan.settings.read().checkEveryHours, Date.now());
      // An attempt counts too, so that a check which cannot be made is not retried every minute.
      if (!isDueSince(checkedAt ? Date.parse(checkedAt) : null) || !isDueSince(this.lastAttemptMs)) return;
      this.lastAttemptMs = Date.now();
      this.messenger.stopWaiting();
      this.itemMessenger.stopWaiting();
      this.ruleMessenger.stopWaiting();
      void this.status.checkThisMac();
    }, delayMs);
  }
}
