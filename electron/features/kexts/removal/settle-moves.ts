// The proof of a removal, a finish or a restore: where the files are now.
import { failure, UNCONFIRMED, type Conclusion } from '../../../actions/action';
import { commandLine } from '../../../api/command-line';
import { shorten, splitLines } from '../../../base/text';
import { parseKmutilError, parseRebuild, REBUILD } from '../../../macos/kmutil-outcomes';
import type { Ended } from '../../actions';
import { hasMovedMain } from '../../quarantine/position';
import { changesOf, intentSchema, shortfallOf } from '../../quarantine/result';
import { readQuarantine, type Entry } from './quarantine';

export function explainRebuildFailure(output: string): string {
  const { reason, culpritPath } = parseKmutilError(output);
  const { outcome, wasDeclined } = parseRebuild(output);
  if (culpritPath) return `another extension, ${culpritPath}, is damaged and blocks the rebuild`;
  if (reason === 'in-use' || reason === 'refused-to-stop')
    return 'an extension is in use, which a restart will end';
  if (reason === 'not-approved') return 'an extension is waiting for approval in Privacy & Security';
  if (wasDeclined) return 'the rebuild was not approved';
  if (outcome === 'not-authorised') return 'macOS could not ask for your approval from here';
  const lastLine = shorten(splitLines(output.trim()).at(-1) ?? '', 200);
  return lastLine ? `macOS’s kmutil tool said “${lastLine}”` : 'macOS’s kmutil tool gave no answer';
}

function describeUndoing(entries: readonly Entry[]): string {
  if (entries.some(({ main }) => main.place !== 'home'))
    return 'The background item is back. Castellan never moved the extension, which has been replaced or deleted since.';
  return entries.some(({ items }) => items.some(({ place }) => place !== 'home'))
    ? 'Undone, except for a background item that has been replaced or deleted since.'
    : 'Undone. Everything is where it was.';
}

/** It never says "removed": only the check after a restart can. */
export async function settle({ intent, run, subject }: Ended): Promise<Conclusion> {
  const parsed = intentSchema.safeParse(intent);
  if (!parsed.success) return UNCONFIRMED;
  const { entries: names, direction } = parsed.data;
  const entries = (await readQuarantine(subject.host)).entries.filter(({ name }) => names.includes(name));
  const changes = changesOf(entries, direction);
  const shortfall = shortfallOf(parsed.data, entries, run, 'extensions');
  if (shortfall) return { ...shortfall, changes };

  const moved = entries.filter(hasMovedMain);
  if (moved.length === 0)
    return { outcome: 'done', state: 'pass', summary: describeUndoing(entries), changes };
  const putBack = moved.some(({ items }) => items.some(({ place }) => place === 'held'))
    ? 'Put back, except for a background item that has been installed again'
    : 'Put back';
  const lead = direction === 'remove' ? 'Moved to the quarantine' : putBack;
  if (moved.every(({ events }) => events.at(-1)?.name === 'rebuilt')) {
    const summary = `${lead}. Restart when it suits you, then open Castellan so that it can check the result.`;
    return { outcome: 'awaiting-restart', state: 'info', summary, changes };
  }
  const cause =
    run?.ending === 'finished'
      ? explainRebuildFailure(run.transcript?.steps.at(-1)?.output ?? '')
      : 'the rebuild was interrupted';
  return {
    ...failure(
      `${lead}, but macOS did not rebuild the set of extensions that it loads at startup: ${cause}. Run the rebuild in Terminal, and then restart.`,
    ),
    state: 'warn',
    changes,
    manualCommands: [commandLine(['sudo', ...REBUILD])],
  };
}
