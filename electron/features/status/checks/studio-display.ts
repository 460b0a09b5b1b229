import { compareVersions, majorOf } from '../../../base/version';
import { SYSUPDATES_FILE } from '../../reference/files';
import { compareWithExpected, couldNotTell, defineCheck, skipped, withoutVersions } from '../check';
import { expectationOf } from '../expectation';

/** The displays of 2026 began at this version, which the one of 2022 cannot take. The reference has one figure for all. */
const FIRST_MAJOR_OF_LATER_MODELS = 26;

const isOfFirstModel = (version: string): boolean => majorOf(version) < FIRST_MAJOR_OF_LATER_MODELS;

export const studioDisplay = defineCheck({
  id: 'studio-display',
  title: 'Studio Display firmware',
  group: 'system',
  purpose: 'Apple’s Studio Display runs software of its own, which Software Update keeps current.',
  needs: ['studioDisplays', 'reference'],
  judge({ studioDisplays, reference }) {
    if (!studioDisplays.ok) return withoutVersions(couldNotTell(studioDisplays));
    const { value: versions, evidence } = studioDisplays;
    if (versions.length === 0) return withoutVersions(skipped('No Studio Display is connected.', evidence));
    const [oldest] = versions.filter((version) => version !== null).sort(compareVersions);
    if (oldest === undefined || versions.includes(null))
      return withoutVersions(couldNotTell({ cause: 'macOS did not give the display’s version', evidence }));

    const expectation = expectationOf([reference.fromOakley(SYSUPDATES_FILE, 'StudioDisplay')]);
    if (!isOfFirstModel(oldest) || !isOfFirstModel(expectation.version ?? oldest)) {
      const summary =
        'The published version lists do not cover this model of display. Software Update offers any newer firmware.';
      return { ...skipped(summary, evidence), installed: oldest, expected: null };
    }
    // Only a note, as the newest firmware can need a newer macOS than this Mac runs.
    return compareWithExpected(
      'the display’s firmware',
      { value: oldest, evidence },
      expectation,
      (expected) => ({
        state: 'info',
        summary: `A newer version of the display’s firmware is out: ${expected}.`,
        advice: { text: 'Keep the display connected, and open Software Update.', link: 'software-update' },
      }),
    );
  },
});
