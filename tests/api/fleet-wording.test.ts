import { expect, test } from 'vitest';
import { describeFleetExposure, fleetHeadline, passRate } from '../../electron/api/fleet-wording';
import { fleetOf, macRow } from '../support/fleet-report';

test.each([
  [['pass', 'pass'], 'None of 2 Macs needs attention.'],
  [['fail', 'pass'], '1 of 2 Macs needs attention.'],
  [['unknown', 'pass'], '1 of 2 Macs could not be fully checked.'],
  [['fail', 'warn', 'unknown'], '2 of 3 Macs need attention, and 1 more could not be fully checked.'],
])('%j is “%s”', (states, headline) => {
  expect(fleetHeadline(fleetOf(states.map((state) => macRow('a.json', { state }))))).toBe(headline);
});

test('a pass rate is never rounded to all or to none', () => {
  const rates = [1, 999 / 1000, 0.58, 1 / 300, 0, null].map((passRatio) => passRate({ passRatio }));
  expect(rates).toEqual(['100%', '99%', '58%', '<1%', '0%', 'n/a']);
});

test('exposure counts the Macs that it has no figures for', () => {
  const behind = (days, cves, exploited) =>
    macRow('a.json', { checks: { macos: 'fail' }, exposure: { days, releases: 1, cves, exploited } });
  const macs = [
    behind(3, 2, 0),
    behind(10, 40, 1),
    behind(90, 7, 0),
    macRow('b.json', { checks: { macos: 'unknown' } }),
  ];
  expect(describeFleetExposure(fleetOf(macs, { checks: [{ id: 'macos' }] }).exposure)).toBe(
    '3 Macs are behind on macOS updates by up to 90 days (median 10), which leaves up to 40 security flaws unfixed. 1 Mac lacks the fix for a security flaw that attackers have used. For 1 Mac, Castellan cannot tell which macOS updates are missing.',
  );
});
