import { posix } from 'node:path';
import type { SystemExtension } from '../../api/kexts';
import { failed, isAbsent, type Host } from '../../host/host';
import {
  isOnItsWayOut,
  LIST_SYSTEM_EXTENSIONS,
  parseExtensionOwners,
  parseSystemExtensions,
  SYSTEM_EXTENSIONS_DATABASE,
} from '../../macos/systemextensionsctl';
import { readCommand, readPlist } from '../readings/reading';
import { folded } from '../software/names';
import type { Applications } from '../software/apps';

const STRANDED_ADVICE =
  'This extension’s app is gone, but the extension stays, as happens when an app is deleted outside the Finder. To remove the extension, install the app again, then use the app’s own uninstaller or move the app to the Trash in the Finder.';

export interface SystemExtensions {
  extensions: SystemExtension[];
  /** Empty only when the list was read whole. */
  problems: string[];
}

export async function readSystemExtensions(
  host: Host,
  { byName, gaps }: Applications,
  signal?: AbortSignal,
): Promise<SystemExtensions> {
  const listed = await readCommand(host, {
    argv: LIST_SYSTEM_EXTENSIONS,
    parse: ({ stdout }) => parseSystemExtensions(stdout),
    signal,
  });
  if (!listed.ok)
    return { extensions: [], problems: [`System extensions are not listed, because ${listed.cause}.`] };
  const { rows, count } = listed.value;
  const problems: string[] = [];
  if (rows.length < count) {
    host.onParsed?.(LIST_SYSTEM_EXTENSIONS, false);
    problems.push(
      `Not all system extensions are listed: macOS counts ${count}, and ${rows.length} could be read.`,
    );
  }
  if (rows.length === 0) return { extensions: [], problems };
  const owners = await readPlist(host, {
    path: SYSTEM_EXTENSIONS_DATABASE,
    parse: parseExtensionOwners,
    excerpt: () => '',
  });

  async function findOwner(id: string): Promise<{ owner: string | null; isGone: boolean | null }> {
    const recorded = owners.value?.get(id) ?? [];
    const places = await Promise.all(recorded.map((app) => host.list(app)));
    const [present] = recorded.flatMap((app, index) =>
      failed(places[index] ?? {}) ? (byName.get(folded(posix.basename(app))) ?? []) : app,
    );
    if (present) return { owner: present, isGone: false };
    return {
      owner: recorded[0] ?? null,
      isGone: (recorded.length > 0 && places.every(isAbsent) && gaps.length === 0) || null,
    };
  }

  const extensions = rows.map(async ({ build: _build, ...extension }): Promise<SystemExtension> => {
    const { owner, isGone } = await findOwner(extension.id);
    if (isOnItsWayOut(extension))
      return {
        ...extension,
        owner,
        stranded: false,
        advice: 'macOS removes this extension at the next restart.',
      };
    return { ...extension, owner, stranded: isGone, advice: isGone ? STRANDED_ADVICE : null };
  });
  return { extensions: await Promise.all(extensions), problems };
}
