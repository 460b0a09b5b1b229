import type { CheckState } from '../../api/finding';
import type { HistoryEvent } from '../../api/history';
import { doesNotApply } from '../../api/skips';
import type { Check } from '../../api/status';
import { STATE_WORDS } from '../../api/wording';
import type { Install, InstallKind } from '../../macos/install-history';
import type { Scan, ScanOutcome } from '../../macos/remediator-log';
import type { DatedVersion } from '../../macos/xprotect';

/** Two events with one key are the same event, so reading a source again adds nothing. */
export interface KeyedEvent extends HistoryEvent {
  key: string;
}

export interface SeenCheck {
  state: CheckState;
  installed: string | null;
  causes: readonly string[];
}

const INSTALLED: Partial<Record<InstallKind, { subject: string; name: string; purpose: string }>> = {
  xprotect: { subject: 'xprotect', name: 'XProtect', purpose: 'Apple’s malware definitions' },
  remediator: {
    subject: 'xprotect-remediator',
    name: 'XProtect Remediator',
    purpose: 'Apple’s malware scanner',
  },
  mrt: { subject: 'mrt', name: 'Malware Removal Tool', purpose: 'Apple’s older malware scanner' },
  gatekeeper: {
    subject: 'gatekeeper-data',
    name: 'Gatekeeper data',
    purpose: 'Used to decide which apps may open',
  },
};
const SCAN_STATES: Record<ScanOutcome, CheckState> = {
  clean: 'pass',
  cancelled: 'skipped',
  finding: 'fail',
  unrecognised: 'warn',
};

export function installEvent({ date, name, version, kind, byApple }: Install): KeyedEvent {
  const known = INSTALLED[kind];
  const shownName = known?.name ?? name;
  return {
    key: JSON.stringify(['install', date, name, version]),
    time: date,
    kind: 'install',
    subject: known?.subject ?? kind,
    title: `${shownName}${version && !shownName.includes(version) ? ` ${version}` : ''} was installed`,
    detail: known ? `${known.purpose} (${name})` : `From ${byApple ? 'Apple' : 'another developer'}`,
    state: 'info',
    version,
    routine: kind === 'other',
  };
}

/** An XProtect version can become active without leaving any install record. */
export function activationEvents({ version, date }: DatedVersion): KeyedEvent[] {
  if (date === null) return [];
  const title = `XProtect ${version} became active`;
  return [
    {
      key: `active ${version} ${date}`,
      time: date,
      kind: 'install',
      subject: 'xprotect',
      title,
      detail: 'macOS began to use this version of its malware definitions',
      state: 'info',
      version,
      routine: false,
    },
  ];
}

export function scanEvents({ module, time, status, causedBy, outcome }: Scan): KeyedEvent[] {
  if (time === null) return [];
  const routine = outcome === 'clean' || outcome === 'cancelled';
  const key = JSON.stringify(['scan', time, module, status]);
  return [
    {
      key,
      time,
      kind: 'scan',
      subject: module,
      title: `Scan for ${module}`,
      detail: causedBy.length > 0 ? `${status}: ${causedBy.join(', ')}` : status,
      state: SCAN_STATES[outcome],
      version: null,
      routine,
    },
  ];
}

function describeChange(check: Check, previous: SeenCheck | undefined): string | null {
  const { title, state, installed = null } = check;
  if (!previous) {
    // A first sighting is no change, but a fault and XProtect's version are where their stories start.
    const isNotable = state === 'warn' || state === 'fail' || (check.id === 'xprotect' && installed !== null);
    return isNotable
      ? `${[title, installed].filter(Boolean).join(' ')} at the first check: ${STATE_WORDS[state]}`
      : null;
  }
  const changes = [
    installed !== null &&
      previous.installed !== null &&
      installed !== previous.installed &&
      `from version ${previous.installed} to ${installed}`,
    state !== previous.state && `from “${STATE_WORDS[previous.state]}” to “${STATE_WORDS[state]}”`,
  ].filter(Boolean);
  const isNewCause = check.causes?.some((cause) => !previous.causes.includes(cause));
  if (changes.length === 0 && isNewCause) return `${title}: a new finding`;
  return changes.length > 0 ? `${title} changed ${changes.join(', and ')}` : null;
}

/** A sound check that stops or starts applying, as the recovery key's does with FileVault. The cause is the news. */
const isMereConsequence = (check: Check, previous: SeenCheck | undefined): boolean =>
  previous?.state === 'pass' ? doesNotApply(check) : previous?.state === 'skipped' && check.state === 'pass';

export function changeEvents(check: Check, previous: SeenCheck | undefined): KeyedEvent[] {
  const title = describeChange(check, previous);
  const { id, state, summary, installed = null, checkedAt: time } = check;
  if (title === null || time === undefined) return [];
  return [
    {
      key: JSON.stringify(['change', time, title]),
      time,
      kind: 'change',
      subject: id,
      title,
      detail: summary,
      state,
      version: installed,
      routine: isMereConsequence(check, previous),
    },
  ];
}
