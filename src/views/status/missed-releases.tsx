import { calendarDate } from '../../../electron/api/format';
import type { MissedRelease } from '../../../electron/api/status';
import { describeFixes } from '../../../electron/api/wording';
import { request } from '../../lib/request';

export function MissedReleases({ releases }: { releases: MissedRelease[] }) {
  return (
    <table>
      <thead>
        <tr>
          <th>Update not installed</th>
          <th>Came out</th>
          <th>What it fixes</th>
          <th>Apple’s notes</th>
        </tr>
      </thead>
      <tbody>
        {releases.map((release) => {
          const { version, releasedAt, exploited, notesUrl } = release;
          return (
            <tr key={version}>
              <td>macOS {version}</td>
              <td>{releasedAt ? calendarDate(releasedAt) : '—'}</td>
              <td className={exploited > 0 ? 'state-fail' : undefined}>{describeFixes(release)}</td>
              <td>
                {notesUrl && (
                  <button
                    type="button"
                    className="link"
                    onClick={() => void request('release-notes:open', { version })}
                  >
                    Open<span className="visually-hidden"> the notes on {version}</span>
                  </button>
                )}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
