import { ScrollText } from 'lucide-react';
import type { LogLink } from '../../electron/api/log-links';
import { isPrivateQuery } from '../../electron/api/log-queries';
import { showInLog } from '../stores/logs';
import { useIsLive } from '../stores/status';
import { Button } from './button';

/** With `about`, it is only an icon, and that text tells it from its neighbours. */
export function LogLinkButton({
  link,
  about,
  onShown,
}: {
  link: LogLink | null;
  about?: string;
  onShown?(): void;
}) {
  const isLive = useIsLive();
  // A snapshot holds only some of the ready-made queries.
  const isToBeHad = isLive || (typeof link?.query === 'string' && !isPrivateQuery(link.query));
  if (!link || !isToBeHad) return about ? <span className="icon-button" /> : null;
  const show = (): void => {
    showInLog(link);
    onShown?.();
  };
  if (!about) return <Button onClick={show}>Show in the Log</Button>;
  return (
    <button
      type="button"
      className="tool icon-button"
      title="Show in the Log"
      aria-label={`Show in the Log: ${about}`}
      onClick={show}
    >
      <ScrollText size={15} aria-hidden />
    </button>
  );
}
