import { useState } from 'react';
import { firstWaiting, removalFinding } from '../../../electron/api/kext-wording';
import type { Kext, KextReport } from '../../../electron/api/kexts';
import { Answer } from '../../components/answer';
import { AreaButton, AreaNotRead } from '../../components/area-button';
import { Button } from '../../components/button';
import { Notice } from '../../components/notice';
import { Group, Page } from '../../components/page';
import { MoveButton, QuarantineRows } from '../../components/quarantine-rows';
import { request } from '../../lib/request';
import { useArea } from '../../stores/areas';
import { KextRow, removeKexts } from './kext-row';
import { LinkedSuspect, usePanicsOf } from './panic-suspects';
import { SystemExtensionRows } from './system-extension-rows';

const GROUPS: { verdict: Kext['verdict']; title: string; footer?: string }[] = [
  { verdict: 'orphan', title: 'Leftovers' },
  {
    verdict: 'unknown',
    title: 'App not known',
    footer:
      'This is not a fault: many drivers never had an app. Remove one only if you no longer have the device that it is for.',
  },
  { verdict: 'owned', title: 'Belonging to installed apps' },
  {
    verdict: 'stale-copy',
    title: 'Old copies kept by macOS',
    footer: 'These copies are harmless. macOS made them while the extensions were still installed.',
  },
  { verdict: 'protected', title: 'Managed by Apple' },
];

const INTRODUCTION = 'A kernel extension is a driver that an app has added to the core of macOS.';
const ABOUT_LEFTOVERS =
  'A leftover is not a sign of malware, but it gets no more fixes and can crash the Mac. If you remove it here, you can put it back.';

function Report({ report, progress }: { report: KextReport; progress: string | null }) {
  const [chosenPaths, setChosenPaths] = useState<string[]>([]);
  const panicsOf = usePanicsOf();
  const removable = report.kexts.filter(
    ({ cannotRemove, verdict }) => !cannotRemove && verdict !== 'stale-copy',
  );
  const chosen = removable.filter(({ path }) => chosenPaths.includes(path ?? ''));
  const batch = chosen.length > 0 ? chosen : removable.filter(({ verdict }) => verdict === 'orphan');
  const hasLeftovers = report.kexts.some(({ verdict }) => verdict === 'orphan');
  const about = hasLeftovers ? `${INTRODUCTION} ${ABOUT_LEFTOVERS}` : INTRODUCTION;
  const waiting = firstWaiting(report.removals);
  const [move] = waiting?.next ?? [];
  const choose = (path: string, isChosen: boolean): void =>
    setChosenPaths([...chosenPaths.filter((other) => other !== path), ...(isChosen ? [path] : [])]);

  return (
    <>
      <Answer state={report.state} headline={report.headline} detail={progress && `${progress}…`}>
        {waiting && move && (
          <MoveButton primary of="kexts" move={move} entries={move === 'finish' ? [] : [waiting.entry]} />
        )}
        {batch.length > 0 && (chosen.length > 0 || !waiting || move === 'restart') && (
          <Button primary={!waiting} onClick={() => removeKexts(batch)}>
            {chosen.length > 0
              ? `Remove ${chosen.length} Selected…`
              : `Remove ${batch.length === 1 ? 'the Leftover' : 'the Leftovers'}…`}
          </Button>
        )}
      </Answer>
      <p className="muted">{about}</p>

      <LinkedSuspect report={report} />
      <QuarantineRows of="kexts" removals={report.removals} findingOf={removalFinding} />
      {GROUPS.map(({ verdict, title, footer }) => {
        const kexts = report.kexts.filter((kext) => kext.verdict === verdict);
        const controls = verdict === 'stale-copy' && (
          <Button
            disabled={kexts.some(({ cannotRemove }) => cannotRemove)}
            onClick={() => void request('action:prepare', { name: 'clear-staging' })}
          >
            Clear Old Copies…
          </Button>
        );
        return (
          kexts.length > 0 && (
            <Group key={verdict} title={title} footer={footer} controls={controls}>
              {kexts.map((kext) => (
                <KextRow
                  key={kext.path ?? kext.id}
                  kext={kext}
                  panics={panicsOf(kext)}
                  isChosen={chosen.includes(kext)}
                  onChoose={removable.length > 1 ? choose : undefined}
                />
              ))}
            </Group>
          )
        );
      })}
      {report.bootSecurity && <Notice state="info">{report.bootSecurity.advice}</Notice>}
      <SystemExtensionRows extensions={report.systemExtensions} />
      {report.problems.map((problem) => (
        <Notice key={problem} state="unknown">
          {problem}
        </Notice>
      ))}
    </>
  );
}

export default function ExtensionsView() {
  const state = useArea('kexts');
  const report = state.value;
  const progress = state.stage === 'reading' ? (state.note ?? 'Starting') : null;
  return (
    <Page title="Extensions" tools={<AreaButton id="kexts" again="Scan Again" stop="Stop Scanning" />}>
      {report ? (
        <Report report={report} progress={progress} />
      ) : (
        <AreaNotRead id="kexts" busy="Looking for kernel extensions…" />
      )}
    </Page>
  );
}
