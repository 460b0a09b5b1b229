import { useDeferredValue, useState } from 'react';
import { dateAndTime, plural } from '../../../electron/api/format';
import {
  deservesALook,
  groupedItems,
  itemRemovalFinding,
  matchesSearch,
} from '../../../electron/api/item-wording';
import type { ItemReport } from '../../../electron/api/items';
import { Answer } from '../../components/answer';
import { AreaButton, AreaNotRead } from '../../components/area-button';
import { Button } from '../../components/button';
import { Notice } from '../../components/notice';
import { Group, Page } from '../../components/page';
import { MoveButton, QuarantineRows } from '../../components/quarantine-rows';
import { Segments } from '../../components/segments';
import { request } from '../../lib/request';
import { useArea } from '../../stores/areas';
import { useStatus } from '../../stores/status';
import { AppIcon } from './app-icon';
import { ItemRow, removeItems } from './item-row';
import './items.css';

const INTRODUCTION = 'Background items are helper programs that apps set up to start by themselves.';
const ABOUT_LEFTOVERS =
  'A leftover is not a sign of malware, but it gets no more fixes, and its app no longer needs it. If you remove it here, you can put it back.';

function LoginItemsNote({ readAt }: { readAt: string | null }) {
  const isLive = useStatus(({ source }) => source.kind === 'live');
  if (!isLive) return null;
  return (
    <Notice
      state="info"
      action={
        <Button onClick={() => void request('action:prepare', { name: 'read-login-items' })}>
          Read Login Items…
        </Button>
      }
    >
      {readAt
        ? `The login items in this list were read on ${dateAndTime(readAt)}.`
        : 'Apps that open at login are not listed yet, as macOS asks for your password before it shows them.'}
    </Notice>
  );
}

function ItemList({ items }: Pick<ItemReport, 'items'>) {
  const [search, setSearch] = useState('');
  const [showsAll, setShowsAll] = useState(true);
  const words = useDeferredValue(search);
  const shown = items.filter((item) => (showsAll || deservesALook(item)) && matchesSearch(item, words));
  const controls = (
    <>
      <Segments
        label="Show"
        value={showsAll}
        options={[
          [true, 'All'],
          [false, 'Worth a Look'],
        ]}
        onChange={setShowsAll}
      />
      <input
        type="search"
        aria-label="Search the background items"
        placeholder="Search"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
    </>
  );
  return (
    <Group
      title={
        shown.length < items.length
          ? `${shown.length} of ${plural(items.length, 'item')}`
          : plural(items.length, 'item')
      }
      controls={controls}
      footer="“Owner unknown” is not a fault: Castellan could not prove which app added the item. Orange labels mark something unusual, so open that row to read more."
    >
      {groupedItems(shown).map(([name, group]) => (
        <div key={name} className="item-group">
          <h3>
            <AppIcon name={name} app={group.find(({ owner }) => owner)?.owner ?? null} />
            {name}
          </h3>
          {group.map((item) => (
            <ItemRow key={item.key} item={item} />
          ))}
        </div>
      ))}
      {shown.length === 0 && (
        <p className="empty">{words.trim() ? 'No item matches this search.' : 'No item needs a look.'}</p>
      )}
    </Group>
  );
}

function Report({ report, progress }: { report: ItemReport; progress: string | null }) {
  const orphans = report.items.filter(({ verdict, cannotRemove }) => verdict === 'orphan' && !cannotRemove);
  const interrupted = report.removals.find(({ stage }) => stage === 'interrupted');
  const about = orphans.length > 0 ? `${INTRODUCTION} ${ABOUT_LEFTOVERS}` : INTRODUCTION;
  const [move] = interrupted?.next ?? [];
  return (
    <>
      <Answer state={report.state} headline={report.headline} detail={progress && `${progress}…`}>
        {interrupted && move && <MoveButton primary of="items" move={move} entries={[interrupted.entry]} />}
        {!move && orphans.length > 0 && (
          <Button primary onClick={() => removeItems(orphans)}>
            {orphans.length === 1 ? 'Remove the Leftover…' : 'Remove the Leftovers…'}
          </Button>
        )}
      </Answer>
      <p className="muted">{about}</p>
      {report.problems.map((problem) => (
        <Notice key={problem} state="unknown">
          {problem}
        </Notice>
      ))}
      <QuarantineRows of="items" removals={report.removals} findingOf={itemRemovalFinding} />
      {report.items.length > 0 && <ItemList items={report.items} />}
      <LoginItemsNote readAt={report.loginItemsReadAt} />
    </>
  );
}

export default function ItemsView() {
  const state = useArea('items');
  const progress = state.stage === 'reading' ? (state.note ?? 'Starting') : null;
  return (
    <Page title="Background Items" tools={<AreaButton id="items" again="Scan Again" stop="Stop Scanning" />}>
      {state.value ? (
        <Report report={state.value} progress={progress} />
      ) : (
        <AreaNotRead id="items" busy="Looking for programs that start by themselves…" />
      )}
    </Page>
  );
}
