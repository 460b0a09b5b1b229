import {
  elapsedText,
  isFault,
  PROBE_GROUP_TITLES,
  PROBE_GROUPS,
  PROBE_OUTCOMES,
  type Probe,
} from '../../../electron/api/doctor';
import { StateIcon } from '../../components/state-icon';

function ProbeRow({ probe }: { probe: Probe }) {
  const { word, state } = PROBE_OUTCOMES[probe.outcome];
  return (
    <tr>
      <td>
        {probe.name}
        {probe.detail && <div className="probe-detail">{probe.detail}</div>}
      </td>
      <td>
        <span className="probe-outcome">
          <StateIcon state={state} size={14} />
          {word}
        </span>
      </td>
      <td>{elapsedText(probe)}</td>
    </tr>
  );
}

/** What went wrong comes first, among the groups and within each. */
export function ProbeTable({ probes }: { probes: Probe[] }) {
  const hasFault = (group: Probe['group']): boolean =>
    probes.some((probe) => probe.group === group && isFault(probe));
  return PROBE_GROUPS.toSorted((a, b) => Number(hasFault(b)) - Number(hasFault(a))).map((group) => (
    <table key={group} className="probes" aria-label={PROBE_GROUP_TITLES[group]}>
      <thead>
        <tr>
          <th scope="col">{PROBE_GROUP_TITLES[group]}</th>
          <th scope="col">Result</th>
          <th scope="col">Time</th>
        </tr>
      </thead>
      <tbody>
        {probes
          .filter((probe) => probe.group === group)
          .toSorted((a, b) => Number(isFault(b)) - Number(isFault(a)))
          .map((probe) => (
            <ProbeRow key={probe.name} probe={probe} />
          ))}
      </tbody>
    </table>
  ));
}
