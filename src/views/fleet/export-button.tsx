import { Share } from 'lucide-react';
import { useId } from 'react';
import { request } from '../../lib/request';

const FORMATS = [
  ['html', 'Report to Print (HTML)…'],
  ['csv', 'Spreadsheet (CSV)…'],
  ['json', 'Data (JSON)…'],
] as const;

export function ExportButton() {
  const id = useId();
  return (
    <>
      <button type="button" className="tool" popoverTarget={id}>
        <Share size={15} aria-hidden />
        Export
      </button>
      <div id={id} popover="auto" className="pull-down">
        {FORMATS.map(([format, title]) => (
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
