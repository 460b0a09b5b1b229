import { Fragment, useState } from 'react';
import { isOneProcess, type ProcessSample } from '../../../electron/api/cores';
import type { CoresView } from '../../../electron/api/cores-view';
import { percent } from '../../../electron/api/format';
import { memorySize, power } from '../../../electron/api/units';
import { Button } from '../../components/button';
import { Group } from '../../components/page';
import { controlCores } from '../../stores/cores';
import { EfficiencyControls } from './efficiency';
import { UNKNOWN } from './figures';

const FEW_ROWS = 5;
const ALL_ROWS = 12;
const MOST_THREADS = 12;

interface Column {
  title: string;
  /** Left out of a narrow window. */
  isMinor?: boolean;
  cell(process: ProcessSample): string | null;
}

const formatted = (value: number | null, format: (value: number) => string): string | null =>
  value === null ? null : format(value);

function columnsOf(processes: ProcessSample[]): Column[] {
  const columns: Column[] = [
    { title: 'GPU', cell: ({ gpuRatio }) => formatted(gpuRatio, percent) },
    { title: 'Power', cell: ({ powerW }) => formatted(powerW, power) },
    { title: 'Memory', cell: ({ memoryBytes }) => formatted(memoryBytes, memorySize) },
    { title: 'On fastest cores', isMinor: true, cell: ({ pCoreRatio }) => formatted(pCoreRatio, percent) },
    { title: 'Priority', isMinor: true, cell: ({ qos }) => qos },
  ];
  return columns.filter(({ cell }) => processes.some((process) => cell(process) !== null));
}

function PinnedRows({ view, process, span }: { view: CoresView; process: ProcessSample; span: number }) {
  return (
    <>
      {view.isMac && view.isPresent && process.isOwn && (
        <tr className="pinned-controls">
          <td colSpan={span}>
            <EfficiencyControls process={process} layout={view.layout} />
          </td>
        </tr>
      )}
      {view.threads?.slice(0, MOST_THREADS).map(({ id, name, cpuRatio }) => (
        <tr key={id} className="thread">
          <td>{name || `Thread ${id}`}</td>
          <td>{percent(cpuRatio)}</td>
          <td colSpan={span - 2} aria-hidden />
        </tr>
      ))}
    </>
  );
}

/** Its height does not follow the list's, or the charts below would jump as the pointer moved along them. */
export function Processes({ view }: { view: CoresView }) {
  const [rowCount, setRowCount] = useState(FEW_ROWS);
  const isPinned = ({ pid }: ProcessSample): boolean => pid === view.pinnedPid;
  const processes = view.moment?.processes;
  const rows = (processes ?? [])
    .toSorted((left, right) => Number(isPinned(right)) - Number(isPinned(left)))
    .slice(0, rowCount);
  const columns = columnsOf(processes ?? []);
  const isLive = view.source.kind === 'live';
  return (
    <Group
      title="Busiest processes"
      controls={
        <button type="button" className="link" onClick={() => setRowCount(FEW_ROWS + ALL_ROWS - rowCount)}>
          {rowCount === FEW_ROWS ? 'Show More' : 'Show Fewer'}
        </button>
      }
      footer={`100% CPU is one whole core. Pin a process to keep it at the top${isLive && view.isMac ? ', or to slow it down. macOS lets Castellan measure the CPU use of your own processes only.' : '.'}`}
    >
      <div className="processes" style={{ minHeight: `calc(${rowCount + 1} * var(--process-row))` }}>
        <table>
          <thead>
            <tr>
              <th>Process</th>
              <th>CPU</th>
              {columns.map(({ title, isMinor }) => (
                <th key={title} className={isMinor ? 'minor' : undefined}>
                  {title}
                </th>
              ))}
              <th>
                <span className="visually-hidden">Pin</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {rows.map((process) => (
              <Fragment key={`${process.pid} ${process.startId}`}>
                <tr id={`process-${process.pid}`}>
                  <td title={process.name}>
                    {process.name} {isOneProcess(process) && <span className="muted">{process.pid}</span>}
                  </td>
                  <td className="lead">{formatted(process.cpuRatio, percent) ?? UNKNOWN}</td>
                  {columns.map(({ title, isMinor, cell }) => (
                    <td key={title} className={isMinor ? 'minor' : undefined}>
                      {cell(process) ?? UNKNOWN}
                    </td>
                  ))}
                  <td>
                    {process.pid > 0 && (
                      <Button
                        onClick={() => controlCores({ pinnedPid: isPinned(process) ? null : process.pid })}
                      >
                        {isPinned(process) ? 'Unpin' : 'Pin'}
                      </Button>
                    )}
                  </td>
                </tr>
                {/* Only the pinned row has controls, as it stays put: the others change places under the pointer. */}
                {isPinned(process) && <PinnedRows view={view} process={process} span={columns.length + 3} />}
              </Fragment>
            ))}
          </tbody>
        </table>
        {rows.length === 0 && (
          <p className="empty">
            {processes
              ? 'No process that Castellan can measure was running.'
              : 'The processes of this moment are not known.'}
          </p>
        )}
      </div>
    </Group>
  );
}
