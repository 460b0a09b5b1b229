import { Camera } from 'lucide-react';
import type { CoresView } from '../../../electron/api/cores-view';
import { Button } from '../../components/button';
import { request } from '../../lib/request';
import { useStatus } from '../../stores/status';

export function describeSource(source: CoresView['source']): string {
  if (source.kind === 'live') return 'Cores is showing this computer, as it is now.';
  return source.kind === 'sample'
    ? `This is a made-up sample of ${source.name}.`
    : `This is the recording ${source.name}.`;
}

/** Shown whenever there could be doubt about which computer is on screen, or which is being recorded. */
export function SourceNote({ source, recordingName, rowCount }: CoresView) {
  const showsOtherMac = useStatus((status) => status.source.kind !== 'live');
  const isLive = source.kind === 'live';
  if (isLive && !showsOtherMac && !recordingName) return null;
  return (
    <div className="banner" role="note">
      <Camera size={15} aria-hidden />
      <p>
        <strong>{describeSource(source)}</strong>
        {!isLive && rowCount === 1 && ' The file holds only one measurement, so its charts are flat.'}
        {recordingName && ` This computer is being recorded to ${recordingName}.`}
      </p>
      {(!isLive || showsOtherMac) && (
        <Button onClick={() => void request('cores:open', isLive ? 'sample' : 'live')}>
          {isLive ? 'Show a Sample Chip' : 'Back to Live'}
        </Button>
      )}
    </div>
  );
}
