// Four bundles that Apple seldom or never updates now. They share one rule, in which being behind is only a note.
import { SYSUPDATES_FILE } from '../../reference/files';
import {
  compareWithExpected,
  couldNotTell,
  defineCheck,
  notBehind,
  skipped,
  withoutVersions,
  type CheckDefinition,
} from '../check';
import { expectationOf } from '../expectation';

interface DataBundle {
  id: string;
  title: string;
  purpose: string;
  fact: 'mrt' | 'gatekeeperData' | 'tcc' | 'kextExcludeList';
  /** Its keys in sysupdates.plist, best first. `system` is Oakley's number for this macOS, if that is known. */
  keys(system: string): string[];
}

/** He counts on from 10.15: macOS 11 is 16, and macOS 26 is 31. */
function oakleysNumberFor(version: string | undefined): string {
  const [major = Number.NaN, minor = 0] = version?.split('.').map(Number) ?? [];
  return Number.isNaN(major) ? '?' : String(major === 10 ? minor : major + 5);
}

function dataBundleCheck({ fact, keys, ...identity }: DataBundle): CheckDefinition {
  return defineCheck({
    ...identity,
    group: 'other-data',
    needs: [fact, 'system', 'reference'],
    judge(facts) {
      const bundle = facts[fact];
      if (!bundle.ok)
        return withoutVersions(
          bundle.absent
            ? skipped('Not installed on this Mac. There is nothing to do.', bundle.evidence)
            : couldNotTell(bundle),
        );
      const claim = facts.reference.fromOakley(
        SYSUPDATES_FILE,
        ...keys(oakleysNumberFor(facts.system.value?.version)),
      );
      if (claim.version === null && claim.fresh) {
        return {
          ...notBehind('this data', bundle.value, expectationOf([claim])),
          reason: 'no-reference',
          evidence: [...bundle.evidence, ...claim.evidence],
        };
      }
      return compareWithExpected('this data', bundle, expectationOf([claim]), (expected) => ({
        state: 'info',
        summary: `Some Macs have a newer version, ${expected}. There is nothing to do.`,
      }));
    },
  });
}

export const mrt = dataBundleCheck({
  id: 'mrt',
  title: 'Malware Removal Tool',
  purpose:
    'This was Apple’s malware scanner before XProtect Remediator replaced it. Apple no longer updates it.',
  fact: 'mrt',
  keys: () => ['MRT'],
});

export const gatekeeperData = dataBundleCheck({
  id: 'gatekeeper-data',
  title: 'Gatekeeper data',
  purpose:
    'Gatekeeper, which checks downloaded apps, keeps this list of exceptions for older apps. The list has not changed since 2019.',
  fact: 'gatekeeperData',
  keys: () => ['Gatekeeper16', 'Gatekeeper'],
});

export const tcc = dataBundleCheck({
  id: 'tcc',
  title: 'Privacy compatibility data',
  purpose:
    'This list of exceptions lets certain apps work with the privacy controls of macOS (known as TCC).',
  fact: 'tcc',
  keys: (system) => [`TCC${system}`],
});

export const kextExcludeList = dataBundleCheck({
  id: 'kext-exclude-list',
  title: 'Kernel extension block list',
  purpose:
    'A kernel extension is a driver that an app adds to the core of macOS. This is Apple’s list of the kernel extensions that macOS refuses to load.',
  fact: 'kextExcludeList',
  keys: (system) => [`KEXT${system}`],
});
