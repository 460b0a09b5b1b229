import * as z from 'zod/mini';
import { actionRequestSchema, type ActionView } from './actions';
import { AREA_IDS, type AreaStates, type ReadState } from './areas';
import { coresControlSchema, type CoresView, type Frame, type TierFrequencies } from './cores-view';
import type { App, EfficiencyRule } from './efficiency';
import type { FleetReport } from './fleet';
import { fleetQuerySchema } from './fleet-query';
import type { DoctorView } from './doctor';
import { historyQuerySchema, type HistoryOverview, type HistoryPage } from './history';
import { imageFormSchema } from './images';
import type { Inspection } from './inspection';
import type { OwnProcess } from './job-trace';
import type { LabRun, LabView, WritePlan } from './lab';
import { labRequestSchema, plannedRequestSchema } from './lab-request';
import { LINK_IDS } from './links';
import {
  logFilterSchema,
  logRequestSchema,
  logRowsSchema,
  saveQuerySchema,
  soughtEntrySchema,
} from './log-payloads';
import type { SavedQuery } from './log-request';
import type { LogDetails, LogRow, LogsView } from './logs';
import type { RulesReport } from './rules';
import { MANUAL_TOPICS } from './manual';
import { preferencesChangeSchema, type SettingsView, type WatchSetting } from './settings';
import type { StatusView } from './status';
import type { BundleReport } from './storage';
import type { ViewId } from './views';

const nothing = z.undefined();
const shortText = z.string().check(z.maxLength(1024));
const processId = { pid: z.int(), startId: shortText };

/** Every request that the window can make, with the payload that the main process accepts for it. */
export const REQUESTS = {
  'page:listening': z.enum(['main', 'settings']),
  'page:painted': nothing,
  'busy:cancel': nothing,
  'status:get': nothing,
  'status:check': nothing,
  'status:cancel': nothing,
  'notice:dismiss': z.strictObject({ notice: z.string() }),
  'report:copy': nothing,
  'snapshot:save': z.strictObject({ identify: z.boolean() }),
  'snapshot:choose': nothing,
  // The bytes, not a path: the window cannot make the main process read a file of its choosing.
  'snapshot:drop': z.strictObject({ name: shortText, bytes: z.instanceof(Uint8Array) }),
  'snapshot:close': nothing,
  'sample:open': z.strictObject({ name: shortText }),
  'link:open': z.strictObject({ id: z.enum(LINK_IDS) }),
  'release-notes:open': z.strictObject({ version: shortText }),
  'command:copy': z.string().check(z.maxLength(8192)),
  'check:acknowledge': z.strictObject({ id: shortText, known: z.boolean() }),
  // The window names an action and agrees to the plan on show. It never supplies a command.
  'action:prepare': actionRequestSchema,
  'action:run': z.strictObject({ planId: z.int(), confirmedCount: z.optional(z.int()) }),
  'action:stop': nothing,
  'action:dismiss': nothing,
  'action:copy-commands': nothing,
  'history:query': historyQuerySchema,
  'history:overview': z.strictObject({ spanDays: z.nullable(z.int().check(z.positive())) }),
  'history:export': z.strictObject({ query: historyQuerySchema, format: z.enum(['csv', 'json']) }),
  'rules:report': nothing,
  'area:read': z.enum(AREA_IDS),
  'area:cancel': z.enum(AREA_IDS),
  'items:icon': z.nullable(shortText),
  'mac:restart': nothing,
  'cores:control': coresControlSchema,
  'cores:open': z.enum(['live', 'sample', 'file']),
  // Sent by the preload alone, with the paths of files that the user really dropped.
  'cores:drop': z.strictObject({ path: shortText.check(z.startsWith('/')) }),
  'logs:drop': z.strictObject({ path: shortText.check(z.startsWith('/')) }),
  'fleet:drop': z.strictObject({ paths: z.array(shortText.check(z.startsWith('/'))) }),
  'inspect:drop': z.strictObject({ path: shortText.check(z.startsWith('/')) }),
  'fleet:choose': nothing,
  // Only a file that the main process's own table lists.
  'fleet:open-row': z.strictObject({ file: z.string() }),
  // What the window shows of the table, or null when it shows another view. The menu and the exports follow it.
  'fleet:showing': z.nullable(fleetQuerySchema),
  'fleet:read-again': nothing,
  'fleet:stop': nothing,
  'fleet:compare': nothing,
  'fleet:stop-comparing': nothing,
  'fleet:copy': nothing,
  'fleet:export': z.enum(['html', 'csv', 'changes', 'json']),
  'fleet:close': nothing,
  'cores:frequencies': nothing,
  'cores:record': z.boolean(),
  'cores:export-csv': nothing,
  'cores:export-png': z.strictObject({ bytes: z.instanceof(Uint8Array) }),
  // The window names a process, and never supplies the path of a new rule.
  'efficiency:move': z.strictObject({ ...processId, isOn: z.boolean() }),
  'efficiency:app': z.strictObject(processId),
  'efficiency:remember': z.strictObject(processId),
  'efficiency:undo': z.strictObject({ path: z.string() }),
  'efficiency:rules': nothing,
  'lab:get': nothing,
  'lab:plan': plannedRequestSchema,
  // It may hold the user's own command, which the main process then asks about in a dialog of its own.
  'lab:run': labRequestSchema,
  'lab:cancel': nothing,
  'lab:choose-folder': nothing,
  'lab:job-apps': nothing,
  'lab:job-choose-file': nothing,
  'lab:job-forget-file': nothing,
  'lab:job-add-folder': nothing,
  'lab:job-forget-folder': z.int(),
  'lab:runs': z.array(shortText),
  'lab:delete': shortText,
  'lab:export-csv': z.array(shortText),
  'lab:export-png': z.strictObject({ bytes: z.instanceof(Uint8Array) }),
  'storage:follow-backup': nothing,
  'storage:choose-bundle': nothing,
  // For the bundle that the user last chose, or a new one whose place a dialog then asks for.
  'storage:plan-image': imageFormSchema,
  'storage:show-changed-bundle': nothing,
  // Unless it is of the Mac, it reads the file that the user last chose or dropped.
  'logs:read': z.strictObject({
    request: logRequestSchema,
    filter: logFilterSchema,
    sought: z.optional(soughtEntrySchema),
    isOfTheMac: z.boolean(),
  }),
  'logs:filter': logFilterSchema,
  'logs:stop': nothing,
  'logs:rows': logRowsSchema,
  'logs:details': z.int().check(z.minimum(0)),
  'logs:choose': nothing,
  'logs:saved': nothing,
  'logs:save': saveQuerySchema,
  'logs:delete': shortText,
  'logs:export': z.enum(['ndjson', 'csv']),
  'inspect:choose': nothing,
  // Only a path that the main process's own report lists.
  'inspect:listed': z.strictObject({ path: shortText.check(z.startsWith('/')) }),
  'inspect:agree': nothing,
  'inspect:close': nothing,
  'doctor:run': nothing,
  'doctor:save': nothing,
  'doctor:close': nothing,
  'settings:get': nothing,
  'settings:change': preferencesChangeSchema,
  /** What is in the Mirror field and not yet saved, or null once it is given up. */
  'settings:type-mirror': z.nullable(z.string()),
  'watch:offer': nothing,
  'watch:answer': z.strictObject({ accepted: z.boolean() }),
  'manual:open': z.enum(MANUAL_TOPICS),
} as const;

interface Replies {
  'status:get': StatusView;
  /** The shown Mac's revision, and whether its file differs from the one that the table read. */
  'fleet:open-row': { revision: number; hasChanged: boolean };
  'history:query': HistoryPage;
  'history:overview': HistoryOverview;
  'rules:report': RulesReport;
  'cores:frequencies': TierFrequencies[];
  'efficiency:app': App | null;
  'efficiency:rules': EfficiencyRule[];
  'items:icon': string | null;
  'lab:get': LabView;
  'lab:plan': WritePlan;
  'lab:job-apps': OwnProcess[];
  'lab:runs': LabRun[];
  'logs:rows': LogRow[];
  'logs:details': LogDetails;
  'logs:saved': SavedQuery[];
  'logs:save': SavedQuery;
  'storage:plan-image': boolean;
  'settings:get': SettingsView;
  'watch:offer': WatchSetting[];
}

/** What the main process tells the window unasked. */
export interface Events {
  status: StatusView;
  settings: SettingsView;
  /** Asks the page to open the manual at what it shows. */
  help: null;
  action: ActionView | null;
  areas: Partial<AreaStates>;
  fleet: { id: number; report: FleetReport } | null;
  /** Null when no snapshots are being read. */
  'fleet-progress': { done: number; total: number | null } | null;
  cores: CoresView;
  'cores-frame': Frame;
  'efficiency-rules': EfficiencyRule[];
  lab: Partial<LabView>;
  bundle: BundleReport;
  logs: LogsView;
  /** A file or an archive has taken the Mac's place in Logs. */
  'log-opened': null;
  /** The user has asked for whatever is on show to be read again. */
  refresh: null;
  doctor: DoctorView | null;
  inspection: ReadState<Inspection>;
  message: Message;
  navigate: ViewId;
}

export interface Message {
  tone: 'done' | 'error' | 'busy';
  text: string;
}

export type Channel = keyof typeof REQUESTS;
export type Payload<Name extends Channel> = z.infer<(typeof REQUESTS)[Name]>;
export type Reply<Name extends Channel> = Name extends keyof Replies ? Replies[Name] : void;
export type Outcome<Value> = { ok: true; value: Value } | { ok: false; error: string };
export type PayloadArgument<Name extends Channel> = Payload<Name> extends undefined ? [] : [Payload<Name>];

export interface Bridge {
  request<Name extends Channel>(name: Name, ...payload: PayloadArgument<Name>): Promise<Outcome<Reply<Name>>>;
  /** A recording can be of any size, so it is streamed from its path, which the page never learns. */
  openDroppedRecording(file: File): Promise<Outcome<void>>;
  openDroppedLog(file: File): Promise<Outcome<void>>;
  inspectDropped(file: File): Promise<Outcome<void>>;
  openDroppedSnapshots(files: File[]): Promise<Outcome<void>>;
  /** Returns the function that stops listening. */
  listen<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): () => void;
}
