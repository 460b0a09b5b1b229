import { basename } from 'node:path';
import type { NewProcess } from '../../api/cores';
import type { ClusterLayout } from '../../api/cores-view';
import { type App, type EfficiencyRule, efficiencyWords } from '../../api/efficiency';
import { limited } from '../../base/concurrency';
import { messageOf, Refusal } from '../../base/errors';
import { printable } from '../../base/text';
import type { Host } from '../../host/host';
import type { SettingsStore } from '../settings/settings';
import type { LiveFeed } from './live-feed';
import { setBackground } from './live/efficiency';
import { type OwnProcesses, SLOW_INTERVAL_MS } from './own-processes';

type ProcessId = Pick<NewProcess, 'pid' | 'startId'>;

export interface RulesSurroundings {
  feed: Pick<LiveFeed, 'listen' | 'want'>;
  processes: OwnProcesses;
  settings: SettingsStore;
  host: Host;
  /** Castellan's own programs. */
  ownPaths: string[];
  layout(): ClusterLayout[];
  onRules(rules: EfficiencyRule[]): void;
}

function appAt(programPath: string): App {
  const path = /^.*?[^/]\.app(?=\/)/i.exec(programPath)?.[0] ?? programPath;
  return { path, name: printable(basename(path).replace(/(?<=.)\.app$/i, '')) };
}

const appPathOf = ({ path }: NewProcess): string | null => path && appAt(path).path;
const isSame = (left: ProcessId | null | undefined, right: ProcessId): boolean =>
  left?.pid === right.pid && left.startId === right.startId;

/** Moves processes to the slowest cores: one that the user points at, and every one of an app that has a rule. */
export class EfficiencyRules {
  private appPaths: string[];
  /** A restarted helper names every process again, and one that the user has since released must stay so. */
  private readonly handled = new Map<number, NewProcess & { failure: string | null }>();
  /** One at a time, as an app can have dozens of processes. */
  private readonly inTurn = limited(1, (work: () => Promise<string | null>) => work());

  constructor(private readonly surroundings: RulesSurroundings) {
    const { feed, processes, settings } = surroundings;
    this.appPaths = settings.read().efficiencyRules;
    feed.listen((event) => event.kind === 'appeared' && void this.apply(event.processes));
    this.watchIfNeeded();
    // The helper may already have named them. One that is down names them all when it is back.
    if (this.appPaths.length > 0)
      processes.afresh().then(
        (running) => this.apply(running),
        () => undefined,
      );
  }

  list(): EfficiencyRule[] {
    const failed = [...this.handled.values()].filter(({ failure }) => failure);
    return this.appPaths.map((path) => ({
      ...appAt(path),
      failure: failed.findLast((process) => appPathOf(process) === path)?.failure ?? null,
    }));
  }

  /** Null where there can be no rule. */
  appOf(id: ProcessId): App | null {
    const process = this.surroundings.processes.at(id.pid);
    return process?.path && isSame(process, id) && !this.isCastellan(process) ? appAt(process.path) : null;
  }

  async move(id: ProcessId, isOn: boolean): Promise<void> {
    const process = (await this.surroundings.processes.afresh()).find((each) => isSame(each, id));
    if (!process) throw new Refusal('That process has ended, or belongs to another user.');
    if (isOn && this.isCastellan(process))
      throw new Refusal(
        `Castellan cannot run itself ${this.where}, because its measurements would then come late.`,
      );
    const cause = await this.inTurn(() => this.set(process, isOn));
    if (cause === null) return;
    const outcome = isOn ? 'could not be made to run' : 'still runs';
    throw new Refusal(`${printable(process.name)} ${outcome} ${this.where}: ${cause}.`);
  }

  async remember(id: ProcessId): Promise<void> {
    const app = this.appOf(id);
    if (!app) throw new Refusal('No rule was made, as that process has ended or is not one of your apps.');
    await this.store((paths) => [...new Set([...paths, app.path])]);
    await this.apply(await this.surroundings.processes.afresh());
  }

  async undo(appPath: string): Promise<void> {
    if (!this.appPaths.includes(appPath)) return;
    await this.store((paths) => paths.filter((path) => path !== appPath));
    for (const [pid, process] of this.handled) if (appPathOf(process) === appPath) this.handled.delete(pid);

    const causes = await this.surroundings.processes.afresh().then(
      (running) =>
        Promise.all(
          running
            .filter((process) => appPathOf(process) === appPath)
            .map((process) =>
              this.inTurn(async () => (this.isRuled(process) ? null : this.set(process, false))),
            ),
        ),
      (error: unknown) => [messageOf(error).replace(/\.$/, '')],
    );
    const cause = causes.find(Boolean);
    const { name } = appAt(appPath);
    if (cause)
      throw new Refusal(
        `The rule is gone, but ${name} may run ${this.where} until you quit ${name}: ${cause}.`,
      );
  }

  private get where(): string {
    return efficiencyWords(this.surroundings.layout()).where;
  }

  private isCastellan(process: NewProcess): boolean {
    return this.surroundings.ownPaths.some((path) => appAt(path).path === appPathOf(process));
  }

  private isRuled(process: NewProcess): boolean {
    return process.isOwn && this.appPaths.includes(appPathOf(process) ?? '') && !this.isCastellan(process);
  }

  private wasHandled(process: NewProcess): boolean {
    const earlier = this.handled.get(process.pid);
    return isSame(earlier, process) && earlier?.path === process.path;
  }

  private async store(change: (appPaths: string[]) => string[]): Promise<void> {
    const { settings, onRules } = this.surroundings;
    await settings.change(({ efficiencyRules }) => ({ efficiencyRules: change(efficiencyRules) }));
    this.appPaths = settings.read().efficiencyRules;
    this.watchIfNeeded();
    onRules(this.list());
  }

  private watchIfNeeded(): void {
    this.surroundings.feed.want('rules', this.appPaths.length > 0 ? SLOW_INTERVAL_MS : null);
  }

  private async apply(processes: readonly NewProcess[]): Promise<void> {
    const due = processes.filter((each) => this.isRuled(each) && !this.wasHandled(each));
    if (due.length === 0) return;
    const before = JSON.stringify(this.list());
    for (const pid of this.handled.keys()) if (!this.surroundings.processes.at(pid)) this.handled.delete(pid);
    await Promise.all(
      due.map(async (process) => {
        const attempt = { ...process, failure: null as string | null };
        this.handled.set(process.pid, attempt);
        // The rule may be undone while a process waits its turn.
        attempt.failure = await this.inTurn(async () =>
          this.isRuled(process) ? this.set(process, true) : null,
        );
      }),
    );
    if (JSON.stringify(this.list()) !== before) this.surroundings.onRules(this.list());
  }

  /** A process that has ended needs no moving, so that is no failure. */
  private async set(process: NewProcess, isOn: boolean): Promise<string | null> {
    const stillRuns = (): boolean => isSame(this.surroundings.processes.at(process.pid), process);
    const cause = stillRuns() ? await setBackground(this.surroundings.host, process, isOn) : null;
    return stillRuns() ? cause : null;
  }
}
