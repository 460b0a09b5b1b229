import * as z from 'zod/mini';
import { failure, UNCONFIRMED, type Conclusion } from '../../../actions/action';
import script from '../../../actions/shell/clear-staging.sh?raw';
import type { Kext } from '../../../api/kexts';
import { Refusal } from '../../../base/errors';
import { joinWithAnd } from '../../../base/text';
import { isAbsent } from '../../../host/host';
import { CLEAR_STAGING, STAGING_FOLDER } from '../../../macos/kmutil-outcomes';
import type { Draft, Ended } from '../../actions';
import type { Subject } from '../../subject';
import { planWithRecheck } from './planning';

const intentSchema = z.object({
  stale: z.array(z.object({ id: z.string(), path: z.string() })),
  note: z.nullable(z.string()),
});

/** SIP guards the staging folder, so Apple's command is the only way, and it takes every copy at once. */
export function planClearStaging(kexts: readonly Kext[]): Draft {
  const stale = kexts.filter(({ verdict }) => verdict === 'stale-copy');
  if (stale.length === 0) throw new Refusal('There are no old copies to clear.');
  const forbidden = stale.find(({ cannotRemove }) => cannotRemove)?.cannotRemove;
  if (forbidden) throw new Refusal(forbidden);
  const wanted = kexts
    .filter(({ staged, verdict }) => staged && verdict !== 'stale-copy')
    .map(({ id }) => id);
  const risk = `macOS clears its working (staged) copy of every extension, not only the old copies. These extensions are still installed, and may then need approving or installing again: ${joinWithAnd(wanted)}.`;
  const lingering = stale
    .filter(({ loaded, inAuxiliaryCollection }) => loaded || inAuxiliaryCollection)
    .map(({ id }) => id);
  const stash = `macOS keeps a further copy of ${joinWithAnd(lingering)} with the set of extensions that it loads at startup. Only “sudo /usr/bin/kmutil rebuild” in Terminal and a restart remove that copy.`;
  return {
    name: 'clear-staging',
    plan: {
      steps: [
        {
          description: 'Have macOS empty the folder where it keeps copies of extensions',
          argv: [...CLEAR_STAGING],
        },
      ],
      warnings: [
        'Old copies are harmless, so this is only tidying. Clearing them cannot be undone.',
        ...(wanted.length > 0 ? [risk] : []),
        ...(lingering.length > 0 ? [stash] : []),
      ],
    },
    verb: 'Clear Old Copies',
    intent: { stale: stale.map(({ id, path }) => ({ id, path })), note: lingering.length > 0 ? stash : null },
    job: {
      script,
      args: [],
      prompt: 'Castellan wants to clear macOS’s working copies of kernel extensions.',
    },
  };
}

export const prepare = (_request: unknown, { host }: Subject, signal?: AbortSignal): Promise<Draft> =>
  planWithRecheck(host, signal, ({ scan }) => planClearStaging(scan.report.kexts));

export async function settle({ intent, subject }: Ended): Promise<Conclusion> {
  const { stale, note } = intentSchema.safeParse(intent).data ?? {};
  if (!stale) return UNCONFIRMED;
  const changes = await Promise.all(
    stale.map(async ({ id, path }) => ({
      id,
      title: id,
      before: 'staged',
      after: isAbsent(await subject.host.inspect(STAGING_FOLDER + path)) ? 'gone' : 'staged',
    })),
  );
  if (changes.some(({ after }) => after !== 'gone'))
    return { ...failure('macOS has not cleared every old copy. They remain harmless.'), changes };
  return {
    outcome: 'done',
    state: 'pass',
    summary: `The old copies are gone.${note ? ` ${note}` : ''}`,
    changes,
  };
}
