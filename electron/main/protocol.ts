import { protocol, type ProtocolResponse } from 'electron';
import { existsSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';

const SCHEME = 'castellan';
const APP_ORIGIN = `${SCHEME}://app`;
export const MANUAL_ORIGIN = `${SCHEME}://manual`;
const DEV_SERVER = import.meta.env.DEV ? process.env.ELECTRON_RENDERER_URL : undefined;

export const PAGE_ORIGIN = DEV_SERVER ? new URL(DEV_SERVER).origin : APP_ORIGIN;

const NO_SCRIPT_POLICY =
  "default-src 'none'; style-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/** By host. The manual has an origin of its own, from which no request is answered. */
const SITES = new Map([
  ['app', { folder: 'renderer', policy: `${NO_SCRIPT_POLICY}; script-src 'self'` }],
  ['manual', { folder: 'manual', policy: NO_SCRIPT_POLICY }],
]);
const CONTENT_TYPES = new Map(
  Object.entries({
    '.html': 'text/html',
    '.js': 'text/javascript',
    '.css': 'text/css',
    '.png': 'image/png',
    '.svg': 'image/svg+xml',
  }),
);
// No dots but the last, so no request can climb out of the folder.
const SERVED_PATH = /^\/(assets\/|images\/)?[\w-]+\.\w+$/;

/** Must run before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

function readAsset(bundleFolder: string, url: string): ProtocolResponse {
  const { host, pathname } = new URL(url);
  const mimeType = CONTENT_TYPES.get(extname(pathname));
  const site = SITES.get(host);
  const path = join(bundleFolder, site?.folder ?? '', pathname);
  if (!site || !mimeType || !SERVED_PATH.test(pathname) || !existsSync(path)) {
    return { statusCode: 404, data: Buffer.alloc(0) };
  }
  const headers = { 'Content-Security-Policy': site.policy, 'X-Content-Type-Options': 'nosniff' };
  return { mimeType, charset: 'utf-8', headers, data: readFileSync(path) };
}

/** `onScriptServed` marks the start of a stretch in which the page needs nothing from this process. */
export function servePages(bundleFolder: string, onScriptServed: () => void): void {
  // Its successor, protocol.handle, first loads Node's whole fetch stack, which is a tenth of the launch.
  protocol.registerBufferProtocol(SCHEME, (request, respond) => {
    respond(readAsset(bundleFolder, request.url));
    if (request.url.endsWith('.js')) setTimeout(onScriptServed, 4);
  });
}
