import type { Journal } from '../actions/journal';
import type { AreaId } from '../api/areas';
import type { Identity, Results, Source } from '../api/status';
import type { Host } from '../host/host';
import type { Scan } from '../macos/remediator-log';
import type { Timeline } from './history/timeline';
import type { ItemStore } from './items/item-store';
import type { AnswerStore } from './readings/remembering-host';
import type { LoadReference } from './reference/reference';
import type { DigestStore } from './rules/digest';
import type { SettingsStore } from './settings/settings';
import type { KnownFinding } from './status/known-findings';

/** What is kept about this very Mac. */
export interface Records {
  journal: Journal;
  timeline: Timeline;
  settings: SettingsStore;
  answers: AnswerStore;
  items: ItemStore;
  rules: DigestStore;
  /** Stores a reading, whole or stopped, before it returns. Only the settings are written after that. */
  keep(area: AreaId, results: Results): Promise<void>;
  notify(notice: string): void;
}

/** The Mac under examination, live or recorded, and the reference to judge it by. */
export interface Subject {
  source: Source;
  /** What `capture --label` called this Mac. */
  label?: string;
  /** What `capture --identify` kept. */
  identity?: Identity;
  /** Of a snapshot's file, as it was read. */
  sha256?(): Promise<string>;
  host: Host;
  loadReference: LoadReference;
  /** The malware findings that stand: those among `scans`, and those that were read before. */
  standingFindings(scans: readonly Scan[]): KnownFinding[];
  /** What a snapshot holds in place of XProtect's files. They are validated when they are used. */
  ruleDigests?: readonly unknown[];
  /** Null for a snapshot, and for a reading that is to leave no trace. */
  records: Records | null;
}
