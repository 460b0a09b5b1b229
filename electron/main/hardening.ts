import { app, session } from 'electron';
import { MANUAL_ORIGIN } from './protocol';

/** The window shows text from tools and feeds, and can ask for root, so it gets nothing that it does not need. */
export function harden(): void {
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (event) => {
      if ([contents.getURL(), event.url].every((url) => url.startsWith(`${MANUAL_ORIGIN}/`))) return;
      // The development server reloads the page in place.
      if (!import.meta.env.DEV || event.url !== contents.getURL()) event.preventDefault();
    });
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
  void app.whenReady().then(() => {
    session.defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
    session.defaultSession.setPermissionCheckHandler(() => false);
    // Off a Mac, Chromium would download a dictionary.
    session.defaultSession.setSpellCheckerLanguages([]);
    session.defaultSession.setSpellCheckerEnabled(false);
  });
}
