import { isRecent, ITEM_VERDICTS, itemFacts, KIND_NAMES } from '../../../electron/api/item-wording';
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
  unsigned: 'Unsigned',
  'hidden-folder': 'Hidden folder',
  'temporary-folder': 'Temporary folder',
  replaceable: 'Unprotected',
  'apple-label': 'Uses Apple’s name',
};

/** The sheet's questions stand in for the command line's --force. */
export function removeItems(items: readonly Item[]): void {
  void request('action:prepare', { name: 'remove-items', targets: items.map(({ key }) => key), force: true });
}

export function ItemRow({ item }: { item: Item }) {
  const { id, kind, verdict, reasons, cautions, running, disabled, cannotRemove, program } = item;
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
        {id} <span className="muted">{KIND_NAMES[kind]}</span>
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
      <Facts facts={itemFacts(item)} />
      {cannotRemove && (
        <p className="muted">
          <Prose text={cannotRemove} />
        </p>
      )}
      <div className="actions">
        {!cannotRemove && <Button onClick={() => removeItems([item])}>Remove…</Button>}
        {program && verdict !== 'inert' && !isGone && (
          <Button onClick={() => void request('inspect:listed', { path: program })}>Inspect…</Button>
        )}
        <LogLinkButton link={linkOfItem(item)} />
      </div>
    </DisclosureRow>
  );
}
