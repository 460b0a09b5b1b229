import { dateAndTime } from '../../../electron/api/format';
import type { ReferenceFileStatus, StatusReport } from '../../../electron/api/status';
import { referenceProblems } from '../../../electron/api/wording';
import { DisclosureRow, RowText } from '../../components/disclosure';
import { StateIcon } from '../../components/state-icon';

function wordFor({ usable, fresh }: ReferenceFileStatus): string {
  if (!usable) return 'Missing';
  return fresh ? 'Recent' : 'Too old';
}

function standingOf(files: readonly ReferenceFileStatus[]): string {
  if (files.every(({ usable }) => !usable)) return 'Missing';
  const recentCount = files.filter(({ fresh }) => fresh).length;
  if (recentCount < files.length) return `${recentCount} of ${files.length} are recent`;
  return files.some(({ problem }) => problem !== null) ? 'Recent, but could not be renewed' : 'Recent';
}

export function VersionListsFold({ reference }: Pick<StatusReport, 'reference'>) {
  const { files, origin, freshForDays } = reference;
  const heading = (
    <>
      <StateIcon state="info" />
      <RowText title="Published lists of Apple’s newest versions" />
      <span className="row-subtitle">{standingOf(files)}</span>
    </>
  );
  return (
    <DisclosureRow id="reference" summary={heading} holdsRows>
      <div className="row-body">
        <p>
          To tell whether this Mac is up to date, Castellan compares it with the lists of Apple’s newest
          versions that SOFA (Mac Admins Open Source) and Howard Oakley publish. This check took them from{' '}
          {origin}. A list that is over {freshForDays} days old can show that a Mac is behind, but not that it
          is up to date.
        </p>
        {referenceProblems(reference).map((problem) => (
          <p key={problem}>{problem}</p>
        ))}
        <table>
          <thead>
            <tr>
              <th>List</th>
              <th>Dated</th>
              <th>State</th>
            </tr>
          </thead>
          <tbody>
            {files.map((file) => (
              <tr key={file.name}>
                <td>{file.name}</td>
                <td>{file.asOf ? dateAndTime(file.asOf) : '—'}</td>
                <td>{wordFor(file)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </DisclosureRow>
  );
}
