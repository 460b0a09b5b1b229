import { HardDrive, Network } from 'lucide-react';
import { useEffect } from 'react';
import { dayAndHour } from '../../../electron/api/format';
import type { StorageFinding, SpeedTest, StorageReport } from '../../../electron/api/storage';
import { describeDestination, describeProgress } from '../../../electron/api/storage-wording';
import { byteRate, MB } from '../../../electron/api/units';
import { RowText } from '../../components/disclosure';
import { Group } from '../../components/page';
import { StateIcon } from '../../components/state-icon';
import { XyChart, type Series } from '../../components/xy-chart';
import { request } from '../../lib/request';
import { useIsLive } from '../../stores/status';
import { StorageRow } from './storage-row';

const FOLLOW_EVERY_MS = 3000;
const TICK_COUNT = 5;
const TESTS = [
  ['largeFileMBps', 'One large file'],
  ['smallFilesMBps', 'Many small files'],
] as const;

function SpeedChart({ tests }: { tests: SpeedTest[] }) {
  const destinations = [...new Set(tests.map(({ destination }) => destination))];
  const series = destinations.flatMap((destination, index) =>
    TESTS.map(([key, title], step): Series => ({
      name: destinations.length > 1 ? `${title}, ${destination}` : title,
      colour: `var(--series-${(index * 2 + step * 3 + 1) % 6})`,
      look: 'joined',
      points: tests.flatMap((test) =>
        test.destination === destination && test[key] !== null
          ? { x: Date.parse(test.time), y: test[key] * MB }
          : [],
      ),
    })),
  );
  const [firstMs = 0, lastMs = 0] = [tests[0], tests.at(-1)].map((test) => Date.parse(test?.time ?? ''));
  const ticks = [
    ...new Set(
      Array.from(
        { length: TICK_COUNT },
        (_, step) => firstMs + ((lastMs - firstMs) * step) / (TICK_COUNT - 1),
      ),
    ),
  ];
  return (
    <XyChart
      x={{ title: 'Time', format: dayAndHour, ticks }}
      y={{ title: 'Speed of the backup disk', format: byteRate }}
      series={series}
      height={170}
    />
  );
}

interface TimeMachineProps {
  timeMachine: StorageReport['timeMachine'];
  findings: StorageFinding[];
  isReadingLog: boolean;
}

export function TimeMachineGroup({
  timeMachine: { destinations, progress, speedTests },
  findings,
  isReadingLog,
}: TimeMachineProps) {
  const isFollowed = useIsLive() && progress?.running && !isReadingLog;
  useEffect(() => {
    if (!isFollowed) return undefined;
    const timer = setInterval(() => document.hidden || request('storage:follow-backup'), FOLLOW_EVERY_MS);
    return () => clearInterval(timer);
  }, [isFollowed]);

  const footer =
    speedTests.length > 0 &&
    'Before each backup, Time Machine tests how fast it can save to the backup disk. Each test lasts a fraction of a second, so the results vary, and a long copy may run at another speed.';
  return (
    <Group title="Time Machine" footer={footer}>
      {destinations === null && (
        <div className="row">
          <StateIcon state="unknown" />
          <RowText
            title="Backup disks"
            subtitle="Castellan could not read Time Machine’s list of backup disks."
          />
        </div>
      )}
      {destinations?.map((destination, index) => {
        const Icon = destination.kind === 'Network' ? Network : HardDrive;
        return (
          <div key={index} className="row">
            <Icon className="muted" size={18} aria-hidden />
            <RowText title={destination.name ?? 'Unnamed disk'} subtitle={describeDestination(destination)} />
          </div>
        );
      })}
      {progress?.running && (
        <div className="row">
          <StateIcon state="busy" />
          <RowText title="Backing up" subtitle={describeProgress(progress)} />
          <progress aria-label="Progress of the backup" value={progress.ratio ?? undefined} />
        </div>
      )}
      {isReadingLog && (
        <div className="row">
          <StateIcon state="busy" />
          <RowText title="Last backup" subtitle="Reading the log, which can take a minute…" />
        </div>
      )}
      {findings.map((finding) => (
        <StorageRow key={finding.id} finding={finding} />
      ))}
      {speedTests.length > 0 && <SpeedChart tests={speedTests} />}
    </Group>
  );
}
