import { useRef, useState, type ReactNode } from 'react';
import {
  ONE_TASK,
  passwordProblem,
  suggestedBandBytes,
  typedBandSize,
  typedImageSize,
  type ImageForm,
} from '../../../electron/api/images';
import type { BundleReport } from '../../../electron/api/storage';
import { byteSize } from '../../../electron/api/units';
import { Button } from '../../components/button';
import { Sheet } from '../../components/sheet';
import { request } from '../../lib/request';

type Verb = ImageForm['verb'];

const TITLES: Record<Verb, string> = {
  create: 'New Sparse Bundle',
  resize: 'Resize the Bundle',
  compact: 'Compact the Bundle',
  convert: 'Change the Band Size',
};

function Field({ label, hint, children }: { label: string; hint?: string; children: ReactNode }) {
  return (
    <div className="image-field">
      <label>
        <span>{label}</span>
        {children}
      </label>
      {hint && <p className="muted">{hint}</p>}
    </div>
  );
}

/** Asks what the plan needs. The password stays in its field until it is sent, and is in no state or store. */
export function ImageSheet({
  verb,
  bundle,
  onClose,
}: {
  verb: Verb;
  bundle: BundleReport | null;
  onClose(): void;
}) {
  const isNew = verb === 'create';
  const [size, setSize] = useState(isNew ? '100 GB' : '');
  const [bandSize, setBandSize] = useState('');
  const [measure, setMeasure] = useState('');
  const [isEncrypted, setIsEncrypted] = useState(!isNew && Boolean(bundle?.mayBeEncrypted));
  const [problem, setProblem] = useState<string | null>(null);
  const password = useRef<HTMLInputElement>(null);
  const again = useRef<HTMLInputElement>(null);
  const hasSize = isNew || verb === 'resize';
  const typedSize = hasSize ? typedImageSize(size) : { bytes: bundle?.virtualBytes ?? 0 };
  const isMeasuring = measure.trim() !== '';

  function problemWith(typed: string | null): string | null {
    if ('problem' in typedSize) return `Size: ${typedSize.problem}`;
    const band = bandSize.trim() === '' || isMeasuring ? null : typedBandSize(bandSize);
    if (band && 'problem' in band) return `Band size: ${band.problem}`;
    if (isMeasuring && !measure.includes('{folder}'))
      return 'Put {folder} in the command, where each trial image’s folder goes.';
    if (typed === null) return null;
    return (
      passwordProblem(typed) ?? (isNew && again.current?.value !== typed ? 'The two passwords differ.' : null)
    );
  }

  function submit(): void {
    const typed = password.current?.value ?? null;
    const found = problemWith(typed);
    setProblem(found);
    if (found) return;
    const form = { verb, size, bandSize: isMeasuring ? '' : bandSize, measure, password: typed };
    void request('storage:plan-image', form).then((isPlanned) => isPlanned && onClose());
  }

  const bandField = (
    <Field label="Band size" hint={`Bands are the files that make up the bundle. ${ONE_TASK}`}>
      <input
        type="text"
        value={isMeasuring ? '' : bandSize}
        disabled={isMeasuring}
        placeholder={
          isMeasuring
            ? 'The fastest'
            : 'bytes' in typedSize
              ? `${byteSize(suggestedBandBytes(typedSize.bytes))} (suggested)`
              : ''
        }
        onChange={({ target }) => setBandSize(target.value)}
      />
    </Field>
  );
  const buttons = (
    <>
      {problem && (
        <p role="alert" className="image-problem">
          {problem}
        </p>
      )}
      <Button onClick={onClose}>Cancel</Button>
      <Button primary onClick={submit}>
        {isNew ? 'Choose a Place…' : 'Show the Plan'}
      </Button>
    </>
  );
  return (
    <Sheet title={TITLES[verb]} onEscape={onClose} buttons={buttons}>
      {!isNew && bundle && (
        <p>
          {bundle.path.split('/').at(-1)} holds up to {byteSize(bundle.virtualBytes)}, in files (bands) of{' '}
          {byteSize(bundle.bandBytes)}.
          {verb === 'convert' && ' Castellan makes a copy in the same folder, and keeps the original.'}
        </p>
      )}
      {hasSize && (
        <Field
          label="Size"
          hint="The most that the bundle can hold. The bundle takes up space only as you fill it."
        >
          <input
            type="text"
            value={size}
            placeholder="Such as 250 GB"
            onChange={({ target }) => setSize(target.value)}
          />
        </Field>
      )}
      {isNew && (
        <Field label="Encrypt with a password">
          <input
            type="checkbox"
            checked={isEncrypted}
            onChange={({ target }) => setIsEncrypted(target.checked)}
          />
        </Field>
      )}
      {isEncrypted && (
        <Field label="Image’s password">
          <input ref={password} type="password" autoComplete="off" />
        </Field>
      )}
      {isEncrypted && isNew && (
        <Field label="Password again">
          <input ref={again} type="password" autoComplete="off" />
        </Field>
      )}
      {verb === 'convert' && bandField}
      {isNew && (
        <details className="plain image-bands">
          <summary>Advanced: choose or measure the band size</summary>
          {bandField}
          <Field
            label="Or time a command"
            hint="Castellan runs this Terminal command in a few trial images, and uses the band size that was fastest. Put {folder} where the trial image’s folder goes."
          >
            <input
              type="text"
              className="command"
              spellCheck={false}
              value={measure}
              placeholder="Optional, such as: cp -R ~/Project {folder}"
              onChange={({ target }) => setMeasure(target.value)}
            />
          </Field>
        </details>
      )}
    </Sheet>
  );
}
