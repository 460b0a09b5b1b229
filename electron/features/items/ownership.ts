// Whose a program is when it lies in no app. Evidence is gathered from the cheap to the dear.
import { posix } from 'node:path';
import { failed } from '../../host/host';
import type { Signature } from '../../macos/codesign';
import { embeddedPlistCommand, parseClientIds } from '../../macos/privileged-tool';
import { readCommand, type Reading } from '../readings/reading';
import { findInstalled } from '../software/apps';
import { folded, listed } from '../software/names';
import { createReceiptReader, type Provenance } from '../software/receipts';
import { searchTeams, type TeamSearch } from '../software/team-owners';
import { isApp, walk } from '../software/walk';
import type { Scan } from './scan/context';
import { readBundleId, type Found } from './scan/find';
import {
  appAround,
  appName,
  isPartOfMacOS,
  judgeByFiles,
  ownedBy,
  toolAround,
  unknown,
  type Judgement,
} from './verdict';

/** Updaters keep their apps here. */
const VENDOR_FOLDERS = '/Library/Application Support';
const VENDOR_DEPTH = 4;
/** Some products have no app but a pane of System Settings. */
const PANE_FOLDER = '/Library/PreferencePanes';

export interface Judged extends Found {
  judgement: Judgement;
  /** Of its target. Null if that is missing, or is one of macOS's own tools, which anyone's job can call. */
  signature: Reading<Signature> | null;
  /** The privileged tool that it is or runs. */
  tool: string | null;
}

type Draft = Omit<Judged, 'judgement'> & { judgement: Judgement | null };

const teamOf = ({ signature }: Draft): string | null => signature?.value?.teamId ?? null;

async function draftOf(scan: Scan, found: Found): Promise<Draft> {
  const program = found.target?.state === 'present' ? found.target.path : null;
  return {
    ...found,
    judgement: judgeByFiles(found, scan.applications),
    signature: program === null || isPartOfMacOS(program) ? null : await scan.signatureOf(program),
    tool: program && toolAround(program),
  };
}

function judgeByTeam(scan: Scan, draft: Draft, { appByTeam, appById }: TeamSearch): Judgement | null {
  const teamId = teamOf(draft);
  if (teamId === null) return null;
  // macOS heeds this key only when the app and the program have one team.
  const associated = draft.job?.associatedIds
    .map((id) => appById.get(folded(id)))
    .find((each) => each?.teamId === teamId);
  if (associated) scan.trail.signed.add(associated.app);
  const app = associated?.app ?? appByTeam.get(teamId);
  return app
    ? ownedBy(app, `${appName(app)} is installed, and comes from the same developer (Team ID ${teamId}).`)
    : null;
}

/** By bundle id. A closed folder here is no doubt: vendors close their data, and put their apps elsewhere. */
async function findVendorApps(scan: Scan): Promise<Map<string, string>> {
  const apps: string[] = [];
  const stopsAt = (path: string): boolean =>
    (isApp(path) || /\.prefPane$/i.test(path)) && apps.push(path) > 0;
  await walk(scan.host, VENDOR_FOLDERS, { depth: VENDOR_DEPTH, stopsAt });
  for (const folder of [PANE_FOLDER, scan.host.home + PANE_FOLDER])
    await walk(scan.host, folder, { depth: 0, stopsAt });
  const real = await Promise.all(
    apps.sort().map(async (app) => ('entries' in (await scan.host.inspect(app)) ? app : [])),
  );
  return new Map(
    await Promise.all(
      real.flat().map(async (app) => [folded((await readBundleId(scan, app)) ?? ''), app] as const),
    ),
  );
}

/** What is asked only for a tool that may be an orphan, and then once for all of them. */
interface Lookups {
  everyApp(): Promise<TeamSearch>;
  vendorApps(): Promise<Map<string, string>>;
}

async function whyNoProgram(
  { host }: Scan,
  { job, signature }: Draft,
  tool: string,
): Promise<Judgement | null> {
  if (job || signature?.value?.signed) return null;
  const permissions = await host.permissions(tool);
  return !failed(permissions) && (permissions.mode & 0o111) === 0
    ? {
        verdict: 'inert',
        reasons: ['This is a data file in the folder of helper tools, and runs nothing.'],
      }
    : unknown(
        'No background item starts this file, and it is not known to be a program. Apps also keep their data in that folder.',
      );
}

async function judgeTool(
  scan: Scan,
  draft: Draft,
  tool: string,
  provenance: Provenance,
  lookups: Lookups,
): Promise<Judgement> {
  const clients = await readCommand(scan.host, {
    argv: embeddedPlistCommand(draft.target?.path ?? tool),
    parse: parseClientIds,
    signal: scan.signal,
  });
  const clientIds = clients.value ?? [];
  const known = provenance.apps.length + clientIds.length > 0;
  const teams = known ? await lookups.everyApp() : null;
  for (const id of clientIds) {
    const signed = teams?.appById.get(folded(id))?.app;
    const app = signed ?? (await lookups.vendorApps()).get(folded(id));
    if (!app) continue;
    scan.trail[signed ? 'signed' : 'bundles'].add(app);
    return ownedBy(app, `This helper tool serves ${appName(app)}, which is installed.`);
  }

  const doubts = [
    !known &&
      'This helper tool is on the Mac, but neither macOS’s installation records nor the tool names an app, so Castellan cannot tell whether the tool is still needed.',
    provenance.gap &&
      `macOS’s installation records (receipts) could not all be read, because ${provenance.gap}.`,
    draft.signature?.ok === false && `Who signed this tool is not known, because ${draft.signature.cause}.`,
    draft.signature?.value?.byApple && 'Apple signed this tool, so it may serve a part of macOS.',
    ...(known ? scan.applications.gaps.slice(0, 3) : []).map(
      ({ path, cause }) => `Its app may be in ${path}, which could not be read: ${cause}.`,
    ),
    teams?.unanswered[0] &&
      `Its app may have been renamed: macOS did not say who signed ${listed(teams.unanswered)}.`,
  ].filter((doubt) => typeof doubt === 'string');
  if (doubts.length > 0) return unknown(...doubts);
  const { apps, packages } = provenance;
  const teamId = teamOf(draft);
  return {
    verdict: 'orphan',
    reasons: [
      apps.length > 0
        ? `This helper tool was installed with ${listed(apps)} (installer package ${listed(packages)}).`
        : `This helper tool serves only ${listed(clientIds)}.`,
      'No such app is in the Applications folders.',
      teamId
        ? `No installed app comes from the same developer (Team ID ${teamId}).`
        : 'Its signature names no developer (no Team ID) that would tie it to another app.',
    ],
    group: apps[0] && appName(apps[0]),
    absentPaths: apps,
  };
}

function once<Value>(work: () => Promise<Value>): () => Promise<Value> {
  let result: Promise<Value> | undefined;
  return () => (result ??= work());
}

export async function judgeItems(scan: Scan, found: readonly Found[]): Promise<Judged[]> {
  const { host, applications } = scan;
  scan.onProgress?.('Reading who signed each program');
  const drafts = await Promise.all(found.map((each) => draftOf(scan, each)));

  const seekers = drafts
    .filter((draft) => !draft.judgement && teamOf(draft))
    .map((draft) => ({
      teamId: teamOf(draft),
      hints: [draft.id, ...(draft.job?.associatedIds ?? [])].flatMap((id) => id.split('.').slice(1)),
    }));
  const teams = await searchTeams(host, applications.apps, seekers, scan);
  // An app that some job runs is installed, wherever it lies.
  for (const draft of drafts) {
    const [teamId, app] = [teamOf(draft), draft.judgement?.owner];
    if (teamId && app && appAround(draft.target?.path ?? '') === app && !teams.appByTeam.has(teamId))
      teams.appByTeam.set(teamId, app);
  }

  const readReceipts = createReceiptReader(host, scan.signal);
  const lookups: Lookups = {
    // No app has a null team, so each one is asked.
    everyApp: once(() => searchTeams(host, applications.apps, [{ teamId: null, hints: [] }], scan)),
    vendorApps: once(() => findVendorApps(scan)),
  };

  async function judgeByReceipts(draft: Draft): Promise<Judgement> {
    const { id, path, tool, target } = draft;
    const program = tool ?? target?.path ?? path;
    const noOwner =
      'This item’s program is on the Mac, but no installed app or package manager (such as Homebrew) is known to own it. Many tools never had an app.';
    if (!tool && program.startsWith('/Users/')) return unknown(noOwner);
    const provenance = await readReceipts(id, program, { jobFile: path });
    const app = await findInstalled(host, provenance.apps, applications);
    if (app) return ownedBy(app, `This item was installed with ${appName(app)}, which is still there.`);
    if (tool) return judgeTool(scan, draft, tool, provenance, lookups);
    return unknown(
      noOwner,
      ...provenance.apps
        .slice(0, 1)
        .map((gone) => `This item was installed with ${posix.basename(gone)}, which was not found.`),
    );
  }

  return Promise.all(
    drafts.map(async (draft) => ({
      ...draft,
      judgement:
        draft.judgement ??
        judgeByTeam(scan, draft, teams) ??
        (draft.tool ? await whyNoProgram(scan, draft, draft.tool) : null) ??
        (await judgeByReceipts(draft)),
    })),
  );
}
