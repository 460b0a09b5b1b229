import { LINKS, type LinkId } from '../../electron/api/links';
import { request } from '../lib/request';
import { useIsLive } from '../stores/status';
import { Button } from './button';

/** Opens a Settings pane. A snapshot is of another Mac, so there it shows nothing. */
export function LinkButton({ id, primary }: { id: LinkId; primary?: boolean }) {
  const isLive = useIsLive();
  if (!isLive) return null;
  return (
    <Button primary={primary} onClick={() => void request('link:open', { id })}>
      {LINKS[id].label}
    </Button>
  );
}
