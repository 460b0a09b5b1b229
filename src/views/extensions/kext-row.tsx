import type { HistoryEvent } from '../../../electron/api/history';
import { kextFacts, kextFinding } from '../../../electron/api/kext-wording';
import type { Kext } from '../../../electron/api/kexts';
import { linkOfKext } from '../../../electron/api/log-links';
import { Button } from '../../components/button';
import { FindingRow } from '../../components/finding-row';
import { LogLinkButton } from '../../components/log-link-button';
import { Facts } from '../../components/points';
import { Prose } from '../../components/prose';
import { request } from '../../lib/request';
import { PanicNote, rowIdOf } from './panic-suspects';

/** The sheet's questions stand in for the command line's --force. */
export function removeKexts(kexts: readonly Kext[]): void {
  void request('action:prepare', {
    name: 'remove-kexts',
    targets: kexts.map(({ path, id }) => path ?? id),
    force: true,
  });
}

export function KextRow({
  kext,
  panics,
  isChosen,
  onChoose,
}: {
  kext: Kext;
  panics: readonly HistoryEvent[];
  isChosen: boolean;
  onChoose?(path: string, isChosen: boolean): void;
}) {
  const tags = [
    isChosen && 'Selected',
    panics.length > 0 && 'Suspect in a crash',
    kext.loaded && 'Running',
    kext.diskRisk && 'Disk driver',
    kext.runsOnThisMac === false && 'Made for other Macs',
  ];
  const { path } = kext;
  const finding = kextFinding(kext);
  const canRemove = !kext.cannotRemove && kext.verdict !== 'stale-copy';
  const buttons = (
    <>
      {canRemove && <Button onClick={() => removeKexts([kext])}>Remove…</Button>}
      {path && kext.installed && (
        <Button onClick={() => void request('inspect:listed', { path })}>Inspect…</Button>
      )}
      <LogLinkButton link={linkOfKext(kext.id)} />
      {canRemove && onChoose && (
        <label className="actions">
          <input
            type="checkbox"
            checked={isChosen}
            onChange={(event) => onChoose(kext.path ?? '', event.target.checked)}
          />
          Select, to remove several with one restart
        </label>
      )}
    </>
  );
  return (
    <FindingRow
      id={rowIdOf(kext)}
      // The heading above the row says the other verdicts.
      finding={kext.verdict === 'orphan' ? finding : { ...finding, word: undefined }}
      smallPrint={<Facts facts={kextFacts(kext)} />}
      value={tags.map(
        (tag) =>
          tag && (
            <span key={tag} className="tag">
              {tag}
            </span>
          ),
      )}
      buttons={buttons}
    >
      <p>{kext.reasons.join(' ')}</p>
      {kext.runsOnThisMac === false && (
        <p>
          This extension was built for another kind of processor, so macOS never runs it on this Mac. That
          does the Mac no harm, but a device that needs this driver will not work without a newer one.
        </p>
      )}
      <PanicNote panics={panics} />
      {kext.cannotRemove && kext.verdict !== 'protected' && (
        <p className="muted">
          <Prose text={kext.cannotRemove} />
        </p>
      )}
    </FindingRow>
  );
}
