import {
  figure,
  byKey,
  hidden,
  plist,
  pruned,
  text,
  verbatim,
  type KeepValue,
} from '../snapshots/keep-fields';
import { REDACTED } from '../readings/identifiers';
import type { Claims } from '../snapshots/redaction';
import { parseMinimums } from './minimum-macos';
import { POLICY_PATH, type PolicyKey } from './policy';

const oneOrMany =
  (keep: KeepValue): KeepValue =>
  (value, context) =>
    pruned(value, Array.isArray(value) ? [keep] : keep, context);

/** An employer wrote the reasons for the ignored checks, so they are kept only on request. */
export function policyClaims({ keepsReasons }: { keepsReasons: boolean }): Claims {
  const shape: Record<PolicyKey, KeepValue> = {
    CheckEveryHours: figure,
    GraceDays: figure,
    AllowPrereleases: figure,
    AllowKextRemoval: figure,
    AllowBackgroundItemRemoval: figure,
    FeedURL: hidden,
    ProxyURL: hidden,
    IgnoredChecks: (value, context) =>
      pruned(
        value,
        Array.isArray(value) ? [verbatim] : byKey(() => (keepsReasons ? verbatim : hidden)),
        context,
      ),
    RequiredChecks: oneOrMany(verbatim),
    MinimumMacOS: oneOrMany(text((value) => (parseMinimums(value) ? value : REDACTED))),
  };
  return { files: [[POLICY_PATH, plist(shape)]] };
}
