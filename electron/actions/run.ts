// What running an action gives, with or without root.
import type { ActionProgress } from '../api/actions';
import { Refusal } from '../base/errors';
import type { Control, Host } from '../host/host';
import { outputOf, type Transcript } from './transcript';

export const DEFAULT_STEP_SECONDS = 600;
const MAX_SHOWN_OUTPUT = 20_000;

export interface Run {
  /** `unauthorised`: root could not be had. `broken`: it was refused, or did not reach its end. */
  ending: 'finished' | 'cancelled' | 'unauthorised' | 'broken';
  cause: string;
  /** Null when nothing ran. */
  transcript: Transcript | null;
  /** What root's shell handed back beside its transcript. It is lost with a Castellan that was ended. */
  stdout: string | null;
}

export interface Watcher {
  signal?: AbortSignal;
  onProgress?(progress: ActionProgress): void;
}

export function controlOf(host: Host): Control {
  if (!host.control)
    throw new Refusal(
      'Nothing can be changed through a snapshot, which is only a saved file. Add --dry-run to see the plan.',
    );
  return host.control;
}

export const progressOf = (transcript: Transcript | null): ActionProgress => ({
  stage: transcript ? 'running' : 'authorising',
  stepsBegun: transcript?.steps.length ?? 0,
  output: outputOf(transcript).slice(-MAX_SHOWN_OUTPUT),
});
