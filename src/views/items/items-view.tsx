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
import { useIsLive } from '../../stores/status';
import { AppIcon } from './app-icon';
import { ItemRow, removeItems } from './item-row';
import './items.css';

const INTRODUCTION = 'Background items are helper programs that apps set up to start by themselves.';
const ABOUT_LEFTOVERS =
  'A leftover is not a sign of malware, but it gets no more fixes, and its app no longer needs it. If you remove it here, you can put it back.';
const ABOUT_UNUSUAL =
  'Honest software can look unusual too. If you do not recognise an item with an orange label, open its row to read more.';

function LoginItemsNote({ readAt }: { readAt: string | null }) {
  const isLive = useIsLive();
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

interface Filter {
  search: string;
  showsAll: boolean;
}

function ItemList({
  items,
  filter,
  onFilter,
}: Pick<ItemReport, 'items'> & { filter: Filter; onFilter(filter: Filter): void }) {
  const { search, showsAll } = filter;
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
        onChange={(chosen) => onFilter({ search, showsAll: chosen })}
      />
      <input
        type="search"
        aria-label="Search the background items"
        placeholder="Search"
        value={search}
        onChange={(event) => onFilter({ search: event.target.value, showsAll })}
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
      footer="“App not known” is not a fault: Castellan could not prove which app added the item. Orange labels mark something unusual, so open that row to read more."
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
  const [filter, setFilter] = useState<Filter>({ search: '', showsAll: true });
  const unusualCount = report.items.filter(({ cautions }) => cautions.length > 0).length;
  const orphans = report.items.filter(({ verdict, cannotRemove }) => verdict === 'orphan' && !cannotRemove);
  const interrupted = report.removals.find(({ stage }) => stage === 'interrupted');
  const about = orphans.length > 0 ? `${INTRODUCTION} ${ABOUT_LEFTOVERS}` : INTRODUCTION;
  const [move] = interrupted?.next ?? [];
  const headline =
    unusualCount > 0
      ? `${report.headline} ${plural(unusualCount, 'item looks', 'items look')} unusual. ${ABOUT_UNUSUAL}`
      : report.headline;
  return (
    <>
      <Answer state={report.state} headline={headline} detail={progress && `${progress}…`}>
        <div className="answer-buttons">
          {interrupted && move && <MoveButton primary of="items" move={move} entries={[interrupted.entry]} />}
          {!move && orphans.length > 0 && (
            <Button primary onClick={() => removeItems(orphans)}>
              {orphans.length === 1 ? 'Remove the Leftover…' : 'Remove the Leftovers…'}
            </Button>
          )}
          {unusualCount > 0 && (
            <Button onClick={() => setFilter({ search: '', showsAll: false })}>
              Show Items Worth a Look
            </Button>
          )}
        </div>
      </Answer>
      <p className="muted">{about}</p>
      {report.problems.map((problem) => (
        <Notice key={problem} state="unknown">
          {problem}
        </Notice>
      ))}
      <QuarantineRows of="items" removals={report.removals} findingOf={itemRemovalFinding} />
      {report.items.length > 0 && <ItemList items={report.items} filter={filter} onFilter={setFilter} />}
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
