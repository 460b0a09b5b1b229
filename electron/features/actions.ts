// The table of actions. The sheet, the command line and the journal know an action only through it.
import { UNCONFIRMED, type Conclusion, type PreparedAction } from '../actions/action';
import type { JournalEntry } from '../actions/journal';
import type { Run } from '../actions/run';
import { outputOf, readTranscript } from '../actions/transcript';
import type { ActionName, ActionRequest, ActionResult, Plan, RequestOf } from '../api/actions';
import type { AreaId } from '../api/areas';
import { userFolderIn } from '../host/machine';
import type { StatusRun } from './status/run-status';
import type { Subject } from './subject';

/** A plan has a title of its own only to name what it acts on. */
export type Draft = Omit<PreparedAction, 'plan' | 'verify'> & {
  plan: Omit<Plan, 'title'> & { title?: string };
};

export interface Ended {
  /** As `prepare` gave it, perhaps in an earlier version of Castellan. */
  intent: unknown;
  /** Null when the plan had no steps. */
  run: Run | null;
  subject: Subject;
  /** The security checks as they are after the action. */
  security(): Promise<StatusRun>;
}

interface Action<Name extends ActionName> {
  title(request?: RequestOf<Name>): string;
  /** The areas that it changes and that `settle` does not itself read. */
  refreshes: readonly AreaId[];
  load(): Promise<{
    /** Reads the Mac and works out the plan. It changes nothing. */
    prepare(request: RequestOf<Name>, subject: Subject, signal?: AbortSignal): Promise<Draft>;
    /** Judges the result from the Mac as it is now, whether this Castellan ran it or one that was ended. */
    settle(ended: Ended): Promise<Conclusion>;
  }>;
}

export const ACTIONS: { [Name in ActionName]: Action<Name> } = {
  update: {
    title: (request) => (request?.prerelease ? 'Install an XProtect Prerelease' : 'Update XProtect'),
    refreshes: [],
    load: () => import('./updates/update'),
  },
  'ask-apple': {
    title: () => 'Check for a Newer XProtect',
    refreshes: ['security'],
    load: () => import('./updates/ask-apple'),
  },
  'read-scans': {
    title: () => 'Read the Results of Malware Scans',
    refreshes: [],
    load: () => import('./updates/read-scans'),
  },
  'read-login-items': {
    title: () => 'Read Login Items',
    refreshes: ['items'],
    load: () => import('./items/read-login-items'),
  },
  'remove-kexts': {
    title: () => 'Remove Kernel Extensions',
    refreshes: ['kexts'],
    load: () => import('./kexts/removal/remove'),
  },
  'restore-kexts': {
    title: () => 'Restore Kernel Extensions',
    refreshes: ['kexts'],
    load: () => import('./kexts/removal/restore'),
  },
  'finish-kexts': {
    title: () => 'Finish Removing or Restoring',
    refreshes: ['kexts'],
    load: () => import('./kexts/removal/finish'),
  },
  'clear-staging': {
    title: () => 'Clear Old Copies of Extensions',
    refreshes: ['kexts'],
    load: () => import('./kexts/removal/clear-staging'),
  },
  'remove-items': {
    title: () => 'Remove Background Items',
    refreshes: ['items'],
    load: () => import('./items/removal/remove'),
  },
  'restore-items': {
    title: () => 'Restore Background Items',
    refreshes: ['items'],
    load: () => import('./items/removal/restore'),
  },
  'finish-items': {
    title: () => 'Finish Removing or Restoring',
    refreshes: ['items'],
    load: () => import('./items/removal/finish'),
  },
  'create-image': {
    title: () => 'Create a Sparse Bundle',
    refreshes: [],
    load: () => import('./images/create'),
  },
  'resize-image': {
    title: () => 'Resize a Sparse Bundle',
    refreshes: [],
    load: () => import('./images/in-place'),
  },
  'compact-image': {
    title: () => 'Compact a Sparse Bundle',
    refreshes: [],
    load: () => import('./images/in-place'),
  },
  'convert-image': {
    title: () => 'Change a Sparse Bundle’s Band Size',
    refreshes: [],
    load: () => import('./images/convert'),
  },
};

const isActionName = (name: string): name is ActionName => Object.hasOwn(ACTIONS, name);

const actionOf = <Name extends ActionName>({ name }: { name: Name }): Action<Name> => ACTIONS[name];

export const titleOf = (request: ActionRequest): string => actionOf(request).title(request);

const securityOf = async (subject: Subject): Promise<StatusRun> =>
  (await import('./status/area')).checkSecurity(subject);

export async function prepareAction(
  request: ActionRequest,
  subject: Subject,
  signal?: AbortSignal,
): Promise<PreparedAction> {
  const draft = await (await actionOf(request).load()).prepare(request, subject, signal);
  const { settle } = await actionOf(draft).load();
  const security = () => securityOf(subject);
  return {
    ...draft,
    plan: { title: draft.name === request.name ? titleOf(request) : actionOf(draft).title(), ...draft.plan },
    verify: (run) => settle({ intent: draft.intent, run, subject, security }),
  };
}

/** For an action whose Castellan was ended. Root's shell may have gone on to its end. */
export async function settleAbandoned(
  { id, name, intent }: JournalEntry,
  subject: Subject,
  status?: StatusRun,
): Promise<{ title: string; result: ActionResult }> {
  const action = isActionName(name) ? actionOf({ name }) : null;
  const { host } = subject;
  const transcript =
    (await readTranscript(host, id)) ?? (await readTranscript(host, id, userFolderIn(host.home)));
  const run: Run = {
    ending: transcript?.ending === 'finished' ? 'finished' : 'broken',
    cause: 'Castellan quit before it had finished',
    transcript,
    stdout: null,
  };
  const conclusion = await (
    await action?.load()
  )?.settle({ intent, run, subject, security: async () => status ?? securityOf(subject) });
  return {
    title: action?.title() ?? name,
    result: { ...(conclusion ?? UNCONFIRMED), output: outputOf(transcript) },
  };
}
