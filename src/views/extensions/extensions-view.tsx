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
  { verdict: 'orphan', title: 'Orphans' },
  {
    verdict: 'unknown',
    title: 'Owner unknown',
    footer: 'Many drivers never had an app. Remove one only if you know that its device is gone.',
  },
  { verdict: 'owned', title: 'Belonging to installed apps' },
  {
    verdict: 'stale-copy',
    title: 'Stale staged copies',
    footer: 'These are harmless. macOS made them while the originals were installed.',
  },
  { verdict: 'protected', title: 'Managed by Apple' },
];

function Report({ report, progress }: { report: KextReport; progress: string | null }) {
  const [chosenPaths, setChosenPaths] = useState<string[]>([]);
  const panicsOf = usePanicsOf();
  const removable = report.kexts.filter(
    ({ cannotRemove, verdict }) => !cannotRemove && verdict !== 'stale-copy',
  );
  const chosen = removable.filter(({ path }) => chosenPaths.includes(path ?? ''));
  const batch = chosen.length > 0 ? chosen : removable.filter(({ verdict }) => verdict === 'orphan');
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
              : `Remove ${batch.length === 1 ? 'the Orphan' : 'the Orphans'}…`}
          </Button>
        )}
      </Answer>
      {report.bootSecurity && <Notice state="info">{report.bootSecurity.advice}</Notice>}
      <LinkedSuspect report={report} />
      <QuarantineRows of="kexts" removals={report.removals} findingOf={removalFinding} />
      {GROUPS.map(({ verdict, title, footer }) => {
        const kexts = report.kexts.filter((kext) => kext.verdict === verdict);
        const controls = verdict === 'stale-copy' && (
          <Button
            disabled={kexts.some(({ cannotRemove }) => cannotRemove)}
            onClick={() => void request('action:prepare', { name: 'clear-staging' })}
          >
            Clear Staging…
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
