import { Share } from 'lucide-react';
import { useId } from 'react';
import { request } from '../../lib/request';

const FORMATS = [
  ['html', 'Report to Print (HTML)…'],
  ['csv', 'Macs (CSV)…'],
  ['changes', 'Changes (CSV)…'],
  ['json', 'Data (JSON)…'],
] as const;

export function ExportButton({ hasChanges }: { hasChanges: boolean }) {
  const id = useId();
  return (
    <>
      <button type="button" className="tool" popoverTarget={id}>
        <Share size={15} aria-hidden />
        Export
      </button>
      <div id={id} popover="auto" className="pull-down">
        {FORMATS.filter(([format]) => hasChanges || format !== 'changes').map(([format, title]) => (
          <button
            key={format}
            type="button"
            className="tool"
            popoverTarget={id}
            onClick={() => void request('fleet:export', format)}
          >
            {title}
          </button>
        ))}
      </div>
    </>
  );
}
