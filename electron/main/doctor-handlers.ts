import { app } from 'electron';
import { basename } from 'node:path';
import type { ReadState } from '../api/areas';
import type { DoctorView } from '../api/doctor';
import { WHAT_A_SNAPSHOT_HOLDS } from '../api/snapshot-wording';
import { messageOf } from '../base/errors';
import { writeFileAtomically } from '../base/files';
import type { Castellan } from '../compose';
import { runDoctor, type Diagnosis } from '../features/doctor/run-doctor';
import { checkDatabase } from '../store/database-health';
import { HELPER_PATH } from './live-cores';
import type { Handlers } from './dispatch';
import { chooseSavePath } from './save-file';
import { Session } from './session';
import type { ShownMac } from './shown-mac';
import type { AppWindow } from './window';

function viewOf(state: ReadState<Diagnosis>): DoctorView | null {
  if (state.stage === 'reading') return { stage: 'running' };
  if (state.stage === 'failed') return { stage: 'refused', cause: state.cause };
  return state.stage === 'finished' ? { stage: 'finished', report: state.value.report } : null;
}

export function doctorHandlers(castellan: Castellan, shown: ShownMac, window: AppWindow) {
  const session = new Session<Diagnosis>((state) => window.send('doctor', viewOf(state)));
  shown.onOtherMac(() => session.forget());
  app.on('will-quit', () => session.forget());

  return {
    'doctor:run': () =>
      session.read(async (signal) =>
        runDoctor(await shown.subject(), {
          helper: { path: HELPER_PATH },
          checkDatabase: () => checkDatabase(castellan.machine.dataFolder),
          signal,
        }),
      ),

    async 'doctor:save'() {
      const { state: diagnosed } = session;
      if (diagnosed.stage !== 'finished') return;
      const { report, snapshot } = diagnosed.value;
      const path = await chooseSavePath(window, 'diagnostics', 'json', WHAT_A_SNAPSHOT_HOLDS);
      if (!path) return;
      // A toast would be behind the sheet.
      const say = (state: 'busy' | 'pass' | 'fail', text: string): void => {
        if (session.state === diagnosed)
          window.send('doctor', { stage: 'finished', report, saving: { state, text } });
      };
      say('busy', 'Saving the checkup file…');
      try {
        await writeFileAtomically(path, await snapshot());
        say(
          'pass',
          `Saved ${basename(path)}. The file is plain text, so you can read it before you send it with a bug report.`,
        );
      } catch (error) {
        say('fail', messageOf(error));
      }
    },

    'doctor:close': () => session.forget(),
  } satisfies Partial<Handlers>;
}
