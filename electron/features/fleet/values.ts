// For shell scripts, which have no JSON parser: a name and its words on each line. What is not known has no line.
import { checkStateSchema } from '../../api/finding-schema';
import type { Check, StatusReport } from '../../api/status';

/** 0 is kept for a Mac that is proved current, so it never stands for one that is behind. */
function figuresOf({ state, exposure }: Check): Record<string, number | undefined> {
  if (state === 'pass') return { days_behind: 0, flaws: 0, exploited_flaws: 0 };
  if (!exposure) return {};
  const days_behind = Math.max(1, exposure.days);
  // A release with no flaws listed may only be waiting for Apple's notes.
  return exposure.cves > 0
    ? { days_behind, flaws: exposure.cves, exploited_flaws: exposure.exploited }
    : { days_behind };
}

export function valuesText({ checks }: StatusReport, state: string): string {
  const macos = checks.find(({ id }) => id === 'macos');
  const values = { state, expected_macos: macos?.expected, ...(macos && figuresOf(macos)) };
  const lines = [
    ...Object.entries(values).filter(([, value]) => value !== undefined && value !== null),
    ...checkStateSchema.options.map((each) => [
      `${each}_checks`,
      ...checks.filter((check) => check.state === each).map(({ id }) => id),
    ]),
  ];
  return lines.map((words) => `${words.join(' ')}\n`).join('');
}
