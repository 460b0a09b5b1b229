import { Bell } from 'lucide-react';
import { useEffect } from 'react';
import { create } from 'zustand';
import type { WatchSetting } from '../../../electron/api/settings';
import { Button } from '../../components/button';
import { bridge } from '../../lib/bridge';
import { request } from '../../lib/request';
import { useIsLive, useStatus } from '../../stores/status';
import './watch-offer.css';

const PROMISES: Record<WatchSetting, string> = {
  menuBarItem: 'show a shield in the menu bar',
  openAtLogin: 'open at login',
  notifications: 'notify you of problems',
};

// It outlives the view, so that the rows do not jump on each return to Status.
const useOffered = create<WatchSetting[]>(() => []);
const readOffer = (): void =>
  void request('watch:offer').then((names) => useOffered.setState(names ?? [], true));

/** Shown after a verdict on this Mac, until it is answered. */
export function WatchOffer() {
  const offered = useOffered();
  const isLive = useIsLive();
  const hasVerdict = useStatus(({ answer, pendingIds }) => answer !== null && pendingIds === null);
  useEffect(() => {
    if (isLive && hasVerdict) readOffer();
  }, [isLive, hasVerdict]);
  const isShown = isLive && offered.length > 0;
  useEffect(() => (isShown ? bridge.listen('settings', readOffer) : undefined), [isShown]);
  if (!isShown) return null;

  const promises = new Intl.ListFormat('en-GB').format(offered.map((name) => PROMISES[name]));
  return (
    <section className="watch-offer" aria-label="Keep watch">
      <Bell size={18} aria-hidden />
      <p>
        <strong>Keep watch over this Mac?</strong> Castellan will {promises}.
      </p>
      <Button onClick={() => void request('watch:answer', { accepted: false })}>Not Now</Button>
      <Button primary onClick={() => void request('watch:answer', { accepted: true })}>
        Keep Watch
      </Button>
    </section>
  );
}
