import { textOf } from '../../base/loose';
import { compareVersions, highestVersion, majorOf, versionOf } from '../../base/version';

/** From 15, "15.6", "macOS 15.6", "14.8, 15.6" or a list of those. Null if any of it is no version. */
export function parseMinimums(value: unknown): string[] | null {
  const entries: unknown[] = Array.isArray(value) ? value : [value];
  // A form sends a field that was left blank as empty text.
  const words = entries.flatMap((entry) =>
    typeof entry === 'string' ? entry.split(',').flatMap((word) => textOf(word) ?? []) : [textOf(entry)],
  );
  const versions = words.flatMap((word) => versionOf(word?.replace(/^macOS\s+/i, '')) ?? []);
  // There is no macOS 7, so "26,7" is a mistyped version and not a list of two.
  const areAllReal = versions.length === words.length && versions.every((version) => majorOf(version) >= 10);
  return areAllReal ? versions.sort(compareVersions) : null;
}

/** The minimum for this major version, or else for the next one that has any. `minimums` is lowest first. */
export function minimumFor(major: number, minimums: readonly string[]): string | null {
  const nearest = minimums.map(majorOf).find((other) => other >= major);
  return highestVersion(minimums.filter((version) => majorOf(version) === nearest));
}
