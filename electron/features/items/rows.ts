// Turns what was found and judged into rows.
import { posix } from 'node:path';
import type { Item } from '../../api/items';
import { groupBy } from '../../api/group-by';
import type { Host } from '../../host/host';
import type { Signature } from '../../macos/codesign';
import { PRIVILEGED_TOOLS } from '../../macos/privileged-tool';
import { folded, hasAppleId, vendorPrefixOf } from '../software/names';
import { cautionsOf } from './cautions';
import type { JobStates } from './job-states';
import type { JudgedItem } from './judged-item';
import { NO_VENDOR } from './names';
import type { Judged } from './ownership';
import type { Scan } from './scan/context';
import { stepsOf } from './scan/find';
import { appName } from './verdict';
import { whenInWords } from './when';

function signerInWords({ signed, byApple, vendor, teamId, authorities }: Signature): string {
  if (byApple) return 'Apple';
  if (!signed || (authorities.length === 0 && teamId === null)) return 'Nobody';
  return vendor ?? (teamId ? `The developer with Team ID ${teamId}` : 'An unnamed certificate');
}

/** Anyone can choose any label, so this is the last resort, and never gives Apple's name. */
function vendorInLabel(id: string): string {
  const prefix = vendorPrefixOf(id);
  if (/^(homebrew\.mxcl|sh\.brew)$/.test(prefix)) return 'Homebrew';
  const name = /^[a-z]{2,3}\.(?:.+\.)?([^.]+)$/.exec(prefix)?.[1];
  return !name || hasAppleId(id) || name === 'user'
    ? NO_VENDOR
    : name.charAt(0).toUpperCase() + name.slice(1);
}

function whenOf({ kind, domain, job, launch, judgement }: Judged): string | null {
  if (!launch || judgement.verdict === 'inert') return null;
  if (kind === 'privileged-tool') return 'Castellan found nothing that starts it';
  const when = job ? whenInWords(job.triggers, domain) : 'At login';
  return kind === 'in-app' ? `${when}, if its app has turned it on` : when;
}

function runsAsOf({ kind, domain, job, launch, holder }: Judged, host: Host): string | null {
  if (!launch || kind === 'privileged-tool') return null;
  const account = domain === 'system' ? (job?.userName ?? 'root') : job?.isForLoginWindow ? 'root' : null;
  if (account !== null) return account === 'root' ? 'Root (the system)' : `The account ${account}`;
  if (kind !== 'user-agent') return kind === 'agent' ? 'Each user who logs in' : 'Whoever turned it on';
  return host.isRoot ? `The user ${posix.basename(holder ?? '')}` : 'You';
}

export function rowsOf(scan: Scan, all: readonly Judged[], states: JobStates): Promise<JudgedItem[]> {
  const usersOf = groupBy(
    all.flatMap((each) => [...new Set(stepsOf(each))]),
    folded,
  );

  async function rowOf(judged: Judged): Promise<JudgedItem> {
    const { id, kind, path, domain, holder, job, launch, judgement, tool } = judged;
    const signature = judged.signature?.value;
    const owner = judgement.owner ?? (kind === 'in-app' ? holder : null) ?? null;
    const label = job?.label ?? null;
    const item: Item = {
      id,
      key: path,
      kind,
      path,
      program: launch?.target ?? (launch?.appName ? owner : null) ?? launch?.wrappers.at(-1) ?? null,
      verdict: judgement.verdict,
      reasons: judgement.reasons,
      group: owner ? appName(owner) : (judgement.group ?? signature?.vendor ?? vendorInLabel(id)),
      owner,
      when: whenOf(judged),
      runsAs: runsAsOf(judged, scan.host),
      ...(label === null ? { running: null, disabled: null } : states(domain, label, job?.disabled)),
      signedBy: signature ? signerInWords(signature) : null,
      teamId: signature?.teamId ?? null,
      cautions: await cautionsOf(scan.host, judged, scan.links),
      firstSeenAt: null,
      isNew: false,
      cannotRemove:
        kind === 'in-app'
          ? `This item is part of ${appName(holder ?? path)}, and removing it would break that app. You can turn the item off in System Settings, under Login Items.`
          : null,
    };
    // Only root's own job takes a tool along: anyone's agent can name one. Nothing moves from a subfolder.
    const isMovable = kind === 'daemon' && tool !== null && posix.dirname(tool) === PRIVILEGED_TOOLS;
    const ownTool = isMovable && usersOf.get(folded(tool))?.length === 1 ? [tool] : [];
    return {
      item,
      label,
      files: kind === 'in-app' ? [] : [path, ...ownTool],
      absentPaths: judgement.absentPaths ?? [],
    };
  }
  return Promise.all(all.map(rowOf));
}
