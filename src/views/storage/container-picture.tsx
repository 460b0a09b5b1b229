import type { Container } from '../../../electron/api/storage';
import {
  containerTitle,
  describeSpace,
  sizeOrDash,
  unusedReserveOf,
  volumeTraits,
} from '../../../electron/api/storage-wording';

const SERIES_ORDER = [1, 0, 2, 4, 3, 5];

const colourOf = (index: number): string => `var(--series-${SERIES_ORDER[index % SERIES_ORDER.length]})`;

/** One bar for the whole container: what each volume holds, what is reserved for it, and the free space that all share. */
export function ContainerPicture({ container }: { container: Container }) {
  const { capacityBytes, freeBytes } = container;
  const volumes = container.volumes.toSorted((a, b) => (b.usedBytes ?? 0) - (a.usedBytes ?? 0));
  const widthOf = (bytes: number): string => `${(bytes / (capacityBytes ?? Infinity)) * 100}%`;
  const title = containerTitle(container);
  const knownBytes = volumes.reduce((sum, each) => sum + (each.usedBytes ?? 0) + unusedReserveOf(each), 0);
  return (
    <div className="container-picture">
      <p>
        <strong>{describeSpace(container)}</strong>{' '}
        <span className="muted">
          {container.kind === 'apfs' ? `The normal arrangement in macOS (${title})` : title}
        </span>
      </p>
      {capacityBytes !== null && freeBytes !== null && (
        <div className="space-bar" aria-hidden>
          {volumes.flatMap((volume, index) => [
            <i key={index} style={{ width: widthOf(volume.usedBytes ?? 0), color: colourOf(index) }} />,
            <i
              key={`${index}r`}
              className="reserved"
              style={{ width: widthOf(unusedReserveOf(volume)), color: colourOf(index) }}
            />,
          ])}
          <i
            className="muted"
            style={{ width: widthOf(Math.max(0, capacityBytes - freeBytes - knownBytes)) }}
          />
        </div>
      )}
      <table>
        <colgroup>
          <col width="20%" />
          <col width="27%" />
          <col />
          <col width="72" />
        </colgroup>
        <thead className="visually-hidden">
          <tr>
            <th>Volume</th>
            <th>Mounted at</th>
            <th>Encryption and limits</th>
            <th>In use</th>
          </tr>
        </thead>
        <tbody>
          {volumes.map((volume, index) => (
            <tr key={index}>
              <td>
                <i className="key" style={{ color: colourOf(index) }} /> {volume.name ?? volume.device}
              </td>
              <td className="muted">{volume.mountPoint}</td>
              <td className="muted">{volumeTraits(volume)}</td>
              <td>{sizeOrDash(volume.usedBytes)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
