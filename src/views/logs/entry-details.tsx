import { X } from 'lucide-react';
import { Facts } from '../../components/points';
import { useReply } from '../../lib/use-reply';

export function EntryDetails({ position, onClose }: { position: number; onClose(): void }) {
  const reply = useReply('logs:details', null, position);
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, also by keyboard.
    <aside className="entry-details" aria-label="Details of the entry" tabIndex={0}>
      <div className="group-head">
        <h2>{reply?.ok && (reply.value.entry.process || 'Entry')}</h2>
        <button type="button" className="tool icon-button" aria-label="Close the details" onClick={onClose}>
          <X size={15} aria-hidden />
        </button>
      </div>
      {reply?.ok ? (
        <>
          {reply.value.meaning && <p className="entry-meaning">{reply.value.meaning}</p>}
          {reply.value.texts.map(([title, text]) => (
            <div key={title} className="entry-text">
              <h3>{title}</h3>
              <p>{text}</p>
            </div>
          ))}
          <pre>{reply.value.entry.message}</pre>
          <Facts facts={reply.value.fields} />
        </>
      ) : (
        <p className="muted">{reply?.error}</p>
      )}
    </aside>
  );
}
