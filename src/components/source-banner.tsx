import { Camera } from 'lucide-react';
import { request } from '../lib/request';
import { useOpenedRow } from '../stores/fleet';
import { navigate } from '../stores/shell';
import { useStatus } from '../stores/status';
import { Button } from './button';
import { StateIcon } from './state-icon';

export function SourceBanner() {
  const { source, samples, canReadThisMac } = useStatus();
  const row = useOpenedRow();
  if (source.kind === 'live') return null;
  const fileName = source.name?.split('/').at(-1);
  if (row)
    return (
      <div className="banner" role="note">
        {row.hasChanged ? <StateIcon state="warn" size={15} /> : <Camera size={15} aria-hidden />}
        {row.hasChanged ? (
          <p>
            <strong>The file {fileName} has changed since the table was read.</strong> You are seeing the
            newer file. To update the table, go back to All Macs and click Check Again.
          </p>
        ) : (
          <p>
            <strong>This is the checkup file {row.name === fileName ? fileName : `of ${row.name}`}</strong>,
            so nothing here can be changed.
          </p>
        )}
        <Button onClick={() => navigate('fleet')}>Back to All Macs</Button>
      </div>
    );
  const isSample = source.kind === 'sample';
  return (
    <div className="banner" role="note">
      <Camera size={15} aria-hidden />
      <p>
        <strong>{isSample ? 'This is a made-up sample Mac' : `This is the checkup file ${fileName}`}</strong>
        {isSample && !canReadThisMac
          ? ', because this computer is not a Mac.'
          : ', so nothing here can be changed.'}
      </p>
      {isSample && (
        <select
          aria-label="Sample"
          value={source.name ?? ''}
          onChange={(event) => void request('sample:open', { name: event.target.value })}
        >
          {samples.map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
      )}
      {(canReadThisMac || !isSample) && (
        <Button onClick={() => void request('snapshot:close')}>
          {canReadThisMac ? 'Back to This Mac' : 'Close'}
        </Button>
      )}
    </div>
  );
}
