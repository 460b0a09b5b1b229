import type { Conclusion } from '../../actions/action';
import type { Run } from '../../actions/run';
import type { StepRecord } from '../../actions/transcript';
import type { ActionResult } from '../../api/actions';
import { joinWithAnd, shorten, splitLines } from '../../base/text';
import { isOlder } from '../../base/version';
import { parseInstallFailure } from '../../macos/softwareupdate-install';
import { nameOf, type Install } from './plan';
import { CHECK_IDS, isBehind, type UpdateIntent, type Versions } from './versions';

type Verdict = Omit<Conclusion, 'changes'>;

const KINDS = ['xprotect', 'remediator'] as const;
const WAITING = 'Waiting for Apple: trying again now will not help.';

const rose = (before: string | null, after: string | null): boolean =>
  after !== null && (before === null || isOlder(before, after));
const failed = (summary: string): Verdict => ({ outcome: 'failed', state: 'fail', summary });

/** What a step said against itself. Silence here proves nothing. */
export function complaintOf(step: StepRecord | undefined): string | null {
  if (!step?.status) return 'the command did not run to its end';
  const reported = parseInstallFailure(step.output);
  if (reported) return shorten(reported, 300).replace(/\.$/, '');
  if (step.status === 'timeout') return 'the command stopped responding, so Castellan ended it';
  if (step.status === '0') return null;
  const lastLine = shorten(splitLines(step.output.trim()).at(-1) ?? '', 300).replace(/\.$/, '');
  return `the command ended with error code ${step.status}${lastLine && ` (${lastLine})`}`;
}

function hasArrived({ kind, version }: Install, before: Versions, after: Versions): boolean {
  const reached = (then: string | null, now: string | null): boolean =>
    version === null ? rose(then, now) : now !== null && !isOlder(now, version);
  const [then, now] = [before[kind].installed, after[kind].installed];
  if (kind === 'remediator') return reached(then, now);
  // Software Update writes the legacy copy. The one in use counts only if this very update brought it there.
  return reached(before.legacyXProtect, after.legacyXProtect) || (rose(then, now) && reached(then, now));
}

function changesOf(before: Versions, after: Versions): ActionResult['changes'] {
  const changes = KINDS.map((kind) => ({
    id: CHECK_IDS[kind],
    title: nameOf({ kind, version: null }),
    before: before[kind].installed,
    after: after[kind].installed,
  }));
  const isAsInUse = ({ legacyXProtect, xprotect }: Versions): boolean =>
    legacyXProtect === xprotect.installed;
  if (after.legacyXProtect === null || (isAsInUse(before) && isAsInUse(after))) return changes;
  return [
    ...changes,
    {
      id: 'xprotect-legacy',
      title: 'XProtect, as downloaded',
      before: before.legacyXProtect,
      after: after.legacyXProtect,
    },
  ];
}

function whenNothingRose({ route }: UpdateIntent, after: Versions): Verdict {
  const behind = KINDS.filter((kind) => isBehind(after[kind]));
  if (route.unanswered && KINDS.some((kind) => after[kind].state !== 'pass'))
    return failed(`Nothing was installed, because ${route.unanswered}.`);
  if (behind.length > 0) {
    const names = joinWithAnd(behind.map((kind) => nameOf({ kind, version: after[kind].expected })));
    return {
      outcome: 'unchanged',
      state: 'warn',
      waitingForApple: true,
      summary: `Apple is not giving ${names} to this Mac yet. ${WAITING}`,
    };
  }
  if (KINDS.some((kind) => after[kind].state !== 'pass')) {
    return {
      outcome: 'unchanged',
      state: 'unknown',
      summary: 'Nothing newer was installed. Castellan could not confirm that this Mac is up to date.',
    };
  }
  const prerelease = route.activation === 'prerelease' ? ' No newer prerelease arrived.' : '';
  return {
    outcome: 'already-current',
    state: 'pass',
    summary: `XProtect and XProtect Remediator are already up to date.${prerelease}`,
  };
}

function verdictOf(intent: UpdateIntent, after: Versions, run: Run | null): Verdict {
  const { before, route } = intent;
  const steps = run?.transcript?.steps ?? [];
  // A version that could not be read before has not been seen to rise.
  const risen = KINDS.filter(
    (kind) => before[kind].installed !== null && rose(before[kind].installed, after[kind].installed),
  );
  const wasDownloaded = rose(before.legacyXProtect, after.legacyXProtect);
  const changedNothing = risen.length === 0 && !wasDownloaded;

  if (run?.ending === 'cancelled') {
    return {
      outcome: 'cancelled',
      state: 'skipped',
      summary: `Stopped. ${changedNothing ? 'No version has changed.' : 'Part of the update had been installed.'}`,
    };
  }
  if (run && after.xprotect.installed === null)
    return failed('XProtect’s version could not be read afterwards, so Castellan cannot confirm the update.');

  const missing = route.installs.find((install) => !hasArrived(install, before, after));
  if (missing) {
    const step = steps[route.installs.indexOf(missing)];
    const complaint = run?.ending === 'broken' && !step?.status ? run.cause : complaintOf(step);
    if (complaint) return failed(`${nameOf(missing)} was not installed: ${complaint}.`);
    const summary = `${nameOf(missing)} was not installed, although Software Update reported no error.`;
    return changedNothing ? { ...failed(`${summary} ${WAITING}`), waitingForApple: true } : failed(summary);
  }

  const activationComplaint =
    route.activation === 'none' || risen.includes('xprotect')
      ? null
      : complaintOf(steps[route.installs.length]);
  if (isBehind(after.xprotect) && rose(after.xprotect.installed, after.legacyXProtect)) {
    const summary = `XProtect ${after.legacyXProtect} is downloaded, but macOS is not using it yet.`;
    if (route.unanswered) return { outcome: 'not-active', state: 'warn', summary };
    if (activationComplaint)
      return {
        outcome: 'not-active',
        state: 'warn',
        summary: `${summary} Switching to the new version failed: ${activationComplaint}.`,
      };
    return { outcome: 'not-active', state: 'warn', waitingForApple: true, summary: `${summary} ${WAITING}` };
  }
  if (activationComplaint && (after.xprotect.state !== 'pass' || route.activation === 'prerelease')) {
    return failed(
      `macOS could not fetch the newest XProtect (xprotect update failed): ${activationComplaint}.`,
    );
  }
  if (risen.length === 0) return whenNothingRose(intent, after);

  const { installed, expected } = after.xprotect;
  const isReleased = installed !== null && expected !== null && !isOlder(expected, installed);
  const isPrerelease = route.activation === 'prerelease' && risen.includes('xprotect') && !isReleased;
  const names = risen.map((kind) => nameOf({ kind, version: after[kind].installed }));
  const summary = `Updated to ${joinWithAnd(names)}.${isPrerelease ? ` XProtect ${installed} was installed as a prerelease.` : ''}`;
  const stillBehind = KINDS.filter((kind) => isBehind(after[kind])).map((kind) =>
    nameOf({ kind, version: after[kind].expected }),
  );
  if (stillBehind.length === 0) return { outcome: 'updated', state: 'pass', summary };
  return {
    outcome: 'updated',
    state: 'warn',
    summary: `${summary} ${joinWithAnd(stillBehind)} did not arrive.`,
  };
}

/** Success rests on the versions read before and after. What the tools printed only explains a failure. */
export function judgeUpdate(intent: UpdateIntent, after: Versions, run: Run | null): Conclusion {
  const verdict = verdictOf(intent, after, run);
  const mayHelp =
    verdict.waitingForApple && isBehind(after.xprotect) && intent.route.activation !== 'prerelease';
  return {
    ...verdict,
    changes: changesOf(intent.before, after),
    ...(mayHelp && {
      followUp: {
        label: 'Install a Prerelease…',
        request: { name: 'update', prerelease: true },
        unavailable: intent.whyNoPrerelease ?? null,
      },
    }),
  };
}
