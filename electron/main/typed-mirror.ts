import { app } from 'electron';
import type { AppWindow } from './window';

/**
 * Saves what is still in the Mirror field when Settings closes or Castellan quits, which the page is not told of in time.
 * Returns the way to say what the field holds: null is nothing unsaved. `save` must not reject.
 */
export function keepTypedMirror(settings: AppWindow, save: (text: string) => Promise<void>) {
  let typed: string | null = null;
  let saving: Promise<void> | null = null;

  function saveTyped(): void {
    if (typed !== null) saving = save(typed).finally(() => (saving = null));
    typed = null;
  }

  app.on('before-quit', (event) => {
    saveTyped();
    if (!saving) return;
    event.preventDefault();
    // A quit that is asked for inside this event's own turn would be taken for the one just prevented.
    void saving.then(() => setImmediate(() => app.quit()));
  });

  return (text: string | null): void => {
    typed = text;
    settings.current()?.off('closed', saveTyped).once('closed', saveTyped);
  };
}
