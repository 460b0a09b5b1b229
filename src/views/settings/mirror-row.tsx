import { useEffect, useId, useState } from 'react';
import { RowText } from '../../components/disclosure';
import { bridge } from '../../lib/bridge';
import { request } from '../../lib/request';

const PURPOSE = 'Leave this empty unless your organisation keeps its own copy of the lists.';

export function MirrorRow({
  feed,
  disabled,
  note,
}: {
  feed: string | null;
  disabled: boolean;
  note?: string;
}) {
  const refusalId = useId();
  // The refusal is kept with the text that it is about, so that neither is ever shown without the other.
  const [draft, setDraft] = useState<{ text: string; refusal?: string } | null>(null);

  const unsaved = draft?.text ?? null;
  useEffect(() => void request('settings:type-mirror', unsaved), [unsaved]);

  async function commit(): Promise<void> {
    if (!draft) return;
    const entered = draft.text.trim() || null;
    if (entered === feed) return setDraft(null);
    const outcome = await bridge.request('settings:change', { feed: entered });
    const settled = outcome.ok ? null : { text: draft.text, refusal: outcome.error };
    setDraft((current) => (current === draft ? settled : current));
  }

  return (
    <div className="row mirror-row">
      <label>
        <RowText title="Mirror" subtitle={note ?? PURPOSE} />
        <input
          type="text"
          placeholder="Web address or folder"
          maxLength={2048}
          value={draft?.text ?? feed ?? ''}
          disabled={disabled}
          aria-invalid={Boolean(draft?.refusal)}
          aria-describedby={draft?.refusal && refusalId}
          onChange={(event) => setDraft({ text: event.target.value })}
          onBlur={() => void commit()}
          onKeyDown={({ key }) => {
            if (key === 'Enter') void commit();
            if (key === 'Escape') setDraft(null);
          }}
        />
      </label>
      {draft?.refusal && (
        <p id={refusalId} role="alert" className="state-fail">
          This mirror was not saved. {draft.refusal}
        </p>
      )}
    </div>
  );
}
