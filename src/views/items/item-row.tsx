import { useState } from 'react';
import { isRecent, ITEM_VERDICTS, itemFacts, PLAIN_KINDS } from '../../../electron/api/item-wording';
import type { Item } from '../../../electron/api/items';
import { linkOfItem } from '../../../electron/api/log-links';
import { Button } from '../../components/button';
import { DisclosureRow } from '../../components/disclosure';
import { LogLinkButton } from '../../components/log-link-button';
import { Facts } from '../../components/points';
import { Prose } from '../../components/prose';
import { StateIcon } from '../../components/state-icon';
import { request } from '../../lib/request';

const CAUTION_TAGS: Record<Item['cautions'][number]['code'], string> = {
  unsigned: 'Maker unknown',
  'hidden-folder': 'In a hidden folder',
  'temporary-folder': 'In a temporary folder',
  replaceable: 'Could be tampered with',
  'apple-label': 'May be posing as Apple’s',
};

/** The sheet's questions stand in for the command line's --force. */
export function removeItems(items: readonly Item[]): void {
  void request('action:prepare', { name: 'remove-items', targets: items.map(({ key }) => key), force: true });
}

export function ItemRow({ item }: { item: Item }) {
  const { id, kind, verdict, reasons, cautions, running, disabled, cannotRemove, program } = item;
  const [showsEvidence, setShowsEvidence] = useState(false);
  const { state, word } = ITEM_VERDICTS[verdict];
  const tags = [isRecent(item) && 'New', running && 'Running', disabled && 'Turned off'].filter(
    (tag) => typeof tag === 'string',
  );
  // An orphan has a signer only if its program is still there, as a privileged tool is.
  const isGone = verdict === 'orphan' && item.signedBy === null;
  const line = (
    <>
      <StateIcon state={state} size={15} />
      <span className="item-name">
        {PLAIN_KINDS[kind]} <span className="muted">{id}</span>
      </span>
      <span className="item-tags">
        {cautions.map(({ code }) => (
          <span key={code} className="tag caution">
            {CAUTION_TAGS[code]}
          </span>
        ))}
        {tags.map((tag) => (
          <span key={tag} className="tag">
            {tag}
          </span>
        ))}
      </span>
      <span className={`row-state state-${state}`}>{word}</span>
    </>
  );
  return (
    <DisclosureRow summary={line}>
      <p>{reasons.join(' ')}</p>
      {cautions.map(({ code, text }) => (
        <p key={code}>
          <strong>Worth a look:</strong> {text}
        </p>
      ))}

      {cannotRemove && (
        <p className="muted">
          <Prose text={cannotRemove} />
        </p>
      )}
      <div className="actions row-actions">
        {!cannotRemove && <Button onClick={() => removeItems([item])}>Remove…</Button>}
        {program && verdict !== 'inert' && !isGone && (
          <Button onClick={() => void request('inspect:listed', { path: program })}>Inspect…</Button>
        )}
        <span className="lesser">
          <LogLinkButton link={linkOfItem(item)} />
          <button
            type="button"
            className="button"
            aria-expanded={showsEvidence}
            onClick={() => setShowsEvidence(!showsEvidence)}
          >
            {showsEvidence ? 'Hide the Evidence' : 'Show the Evidence'}
          </button>
        </span>
      </div>
      {showsEvidence && <Facts facts={itemFacts(item)} />}
    </DisclosureRow>
  );
}
