import { useEffect, useState } from 'react';
import type { Outcome } from '../../electron/api/channels';
import { isToInspect } from '../../electron/api/inspection-wording';
import { bridge } from '../lib/bridge';
import { request } from '../lib/request';
import { showMessage, useShell } from '../stores/shell';

// One byte past the limit is enough for the main process to refuse the file.
const MOST_BYTES_TO_SEND = 64 * 1024 * 1024 + 1;

const RECORDING = /<plist|Machine model|Sampled system activity|"elapsedMs"/;
const LOG = /"(eventMessage|eventType|traceID|timezoneName|modelRequests|privateCloudComputeRequests)"/;
const TEXT_LOG =
  /^\s*(Filtering the log data|Timestamp\s+(Thread|Ty|\(process\))|\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3})/m;

function sayIfRefused(outcome: Outcome<void>): void {
  if (!outcome.ok) showMessage({ tone: 'error', text: outcome.error });
}

/** What it holds decides, and failing that the view that it was dropped on. */
function kindOf(start: string): 'snapshot' | 'recording' | 'log' {
  if (start.includes('castellan-snapshot')) return 'snapshot';
  if (LOG.test(start) || TEXT_LOG.test(start)) return 'log';
  const { viewId } = useShell.getState();
  if (viewId === 'cores' || RECORDING.test(start)) return 'recording';
  return viewId === 'logs' ? 'log' : 'snapshot';
}

async function openDropped(file: File): Promise<void> {
  try {
    // Without its zero bytes and its mark, UTF-16 reads as plain text.
    const kind = kindOf((await file.slice(0, 400).text()).replace(/[\0\uFFFD]/g, ''));
    if (kind !== 'snapshot')
      return sayIfRefused(
        await (kind === 'log' ? bridge.openDroppedLog(file) : bridge.openDroppedRecording(file)),
      );
    const bytes = new Uint8Array(await file.slice(0, MOST_BYTES_TO_SEND).arrayBuffer());
    await request('snapshot:drop', { name: file.name, bytes });
  } catch {
    showMessage({
      tone: 'error',
      text: `${file.name} could not be read. Check that the file is still there and that you are allowed to open it.`,
    });
  }
}

/** Takes a file that is dropped anywhere on the window. */
export function DropZone() {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (name: 'dragover' | 'dragleave' | 'drop', listener: (event: DragEvent) => void): void =>
      window.addEventListener(name, listener, { signal: listening.signal });
    on('dragover', (event) => {
      event.preventDefault();
      setIsOver(event.dataTransfer?.types.includes('Files') ?? false);
    });
    on('dragleave', (event) => setIsOver(event.relatedTarget !== null));
    on('drop', (event) => {
      event.preventDefault();
      setIsOver(false);
      const [file, ...others] = event.dataTransfer?.files ?? [];
      const isFolder = event.dataTransfer?.items[0]?.webkitGetAsEntry()?.isDirectory;
      if (!file) return;
      if (others.length === 0 && isToInspect(file.name)) void bridge.inspectDropped(file).then(sayIfRefused);
      else if ([file, ...others].every(({ name }) => isToInspect(name)))
        showMessage({ tone: 'error', text: 'Drop one app, package or disk image at a time.' });
      else if (others.length === 0 && /\.logarchive$/i.test(file.name))
        void bridge.openDroppedLog(file).then(sayIfRefused);
      else if (others.length > 0 || isFolder)
        void bridge.openDroppedSnapshots([file, ...others]).then(sayIfRefused);
      else void openDropped(file);
    });
    return () => listening.abort();
  }, []);
  return isOver ? (
    <div className="drop-zone">Drop an app to inspect it, or a checkup file, recording or log to open it</div>
  ) : null;
}
