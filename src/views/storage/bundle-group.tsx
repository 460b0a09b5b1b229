import { useEffect, useRef, useState } from 'react';
import { create } from 'zustand';
import type { ImageForm } from '../../../electron/api/images';
import type { BundleReport } from '../../../electron/api/storage';
import { bundleFacts } from '../../../electron/api/storage-wording';
import { Button } from '../../components/button';
import { Group } from '../../components/page';
import { Facts } from '../../components/points';
import { bridge } from '../../lib/bridge';
import { request } from '../../lib/request';
import { useAction } from '../../stores/action';
import { ImageSheet } from './image-sheet';
import { StorageRow } from './storage-row';

// A bundle is the user's own file, so it stays whichever Mac the window shows.
const useBundle = create<{ bundle: BundleReport | null }>(() => ({ bundle: null }));
bridge.listen('bundle', (bundle) => useBundle.setState({ bundle }));

function ChangeButtons({ bundle, onAsk }: { bundle: BundleReport; onAsk(verb: ImageForm['verb']): void }) {
  if (bundle.isBackup)
    return <p className="muted">This is a Time Machine backup, which Castellan never changes.</p>;
  const compact = (): void =>
    bundle.mayBeEncrypted
      ? onAsk('compact')
      : void request('storage:plan-image', {
          verb: 'compact',
          size: '',
          bandSize: '',
          measure: '',
          password: null,
        });
  return (
    <div className="bundle-buttons">
      <Button onClick={() => onAsk('resize')}>Resize…</Button>
      <Button onClick={compact}>Compact…</Button>
      <Button disabled={bundle.mayBeEncrypted} onClick={() => onAsk('convert')}>
        Change Band Size…
      </Button>
      {bundle.mayBeEncrypted && (
        <span className="muted">An encrypted bundle’s band size cannot be changed.</span>
      )}
    </div>
  );
}

export function BundleGroup() {
  const [verb, setVerb] = useState<ImageForm['verb'] | null>(null);
  const hasFinished = useAction(({ view }) => view?.stage === 'finished');
  useEffect(() => {
    if (hasFinished) void request('storage:show-changed-bundle');
  }, [hasFinished]);
  const { bundle } = useBundle();
  const end = useRef<HTMLDivElement>(null);
  const shownPath = useRef(bundle?.path);
  useEffect(() => {
    if (bundle?.path !== shownPath.current) end.current?.scrollIntoView({ block: 'center' });
    shownPath.current = bundle?.path;
  }, [bundle?.path]);
  return (
    <Group
      title="Sparse bundle"
      controls={
        <div className="bundle-buttons">
          <Button onClick={() => setVerb('create')}>New…</Button>
          <Button onClick={() => void request('storage:choose-bundle')}>Choose a Bundle…</Button>
        </div>
      }
    >
      {bundle ? (
        <>
          <div ref={end} className="container-picture">
            <Facts facts={[['Path', bundle.path], ...bundleFacts(bundle)]} />
            <ChangeButtons bundle={bundle} onAsk={setVerb} />
          </div>
          {bundle.findings.map((finding) => (
            <StorageRow key={finding.id} finding={finding} />
          ))}
        </>
      ) : (
        <p className="empty">
          A sparse bundle is a disk image that grows as you fill it. Make a new bundle, or choose one of yours
          to resize it, win back unused space, or change the size of the files (bands) that it is made of.
        </p>
      )}
      {verb && <ImageSheet verb={verb} bundle={bundle} onClose={() => setVerb(null)} />}
    </Group>
  );
}
