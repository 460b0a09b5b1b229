import { cancellation, failure, type Conclusion } from '../../actions/action';
import script from '../../actions/shell/ask-apple.sh?raw';
import { Refusal } from '../../base/errors';
import { isOlder } from '../../base/version';
import type { Host } from '../../host/host';
import {
  parseXProtectCheck,
  parseXProtectVersion,
  XPROTECT_CHECK,
  XPROTECT_VERSION,
} from '../../macos/xprotect';
import type { Draft, Ended } from '../actions';
import { readCommand } from '../readings/reading';
import { readSystemVersion } from '../readings/system';
import type { Subject } from '../subject';
import { whyNoAskApple } from './availability';
import { complaintOf } from './outcome';

const ASK_SECONDS = 60;

async function compare(host: Host, version: string): Promise<Conclusion> {
  const active = await readCommand(host, {
    argv: XPROTECT_VERSION,
    parse: ({ stdout }) => parseXProtectVersion(stdout),
  });
  const answer = (state: Conclusion['state'], rest: string): Conclusion => ({
    outcome: 'done',
    state,
    summary: `Apple offers XProtect ${version} through iCloud. ${rest}`,
    changes: [],
  });
  if (!active.ok) return answer('unknown', `This Mac’s version is not known, because ${active.cause}.`);
  const own = active.value.version;
  if (isOlder(own, version))
    return answer('warn', `This Mac has ${own}, so update XProtect to get the newer version.`);
  return answer(
    'pass',
    isOlder(version, own) ? `This Mac is ahead, with ${own}.` : 'This Mac already has that version.',
  );
}

export async function prepare(_request: unknown, { host }: Subject, signal?: AbortSignal): Promise<Draft> {
  const obstacle = whyNoAskApple((await readSystemVersion(host, signal)).value?.version ?? null);
  if (obstacle) throw new Refusal(obstacle);
  // It is only ever documented with sudo, but may not need it, and trying costs no password.
  const unprivileged = await readCommand(host, {
    argv: XPROTECT_CHECK,
    parse: ({ stdout }) => parseXProtectCheck(stdout),
    signal,
  });
  signal?.throwIfAborted();
  return {
    name: 'ask-apple',
    plan: {
      steps: unprivileged.ok
        ? []
        : [
            {
              description: 'Ask iCloud for the newest XProtect, and change nothing',
              argv: [...XPROTECT_CHECK],
            },
          ],
      warnings: [],
    },
    verb: 'Check',
    intent: unprivileged.value?.version ?? null,
    job: {
      script,
      args: [],
      prompt: 'Castellan wants to ask Apple for the newest XProtect version.',
      stepSeconds: ASK_SECONDS,
    },
  };
}

/** The intent is the version that Apple named, if asking needed no password. */
export async function settle({ intent, run, subject }: Ended): Promise<Conclusion> {
  if (run?.ending === 'cancelled') return cancellation('Stopped.');
  const [step] = run?.transcript?.steps ?? [];
  const version = typeof intent === 'string' ? intent : parseXProtectCheck(step?.output ?? '')?.version;
  return version
    ? compare(subject.host, version)
    : failure(
        `Apple did not say which XProtect is newest: ${complaintOf(step) ?? 'the answer was not recognised'}.`,
      );
}
