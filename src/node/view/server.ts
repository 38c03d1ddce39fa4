import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { defaultLimits, InputError } from '../../diagnostics/index.js';
import { modelFormatOf } from '../../formats/model-formats.js';
import { checkCodeFile } from '../code/import-code.js';
import { fileIdentity, readText } from '../files/read-file.js';
import { attempting } from '../files/system-error.js';
import { checkedRoot } from '../load.js';
import { EditedFile } from './edited-file.js';
import type { Session } from './protocol.js';
import {
  codeRoutes,
  dataRoute,
  editingRoutes,
  type Route,
  sceneRoutes,
  sendJson,
  sessionRoute,
  siteRoutes,
} from './routes.js';
import { ServedScene } from './served-scene.js';

/** The options of `servePlayground`. */
export interface ViewOptions extends Session {
  readonly root?: string;
  /** The default is any that is free. */
  readonly port?: number;
}

const LOOPBACK = '127.0.0.1';

const HEADERS = new Map([
  ['cache-control', 'no-store'],
  ['content-security-policy', "frame-ancestors 'none'"],
  ['referrer-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
  ['cross-origin-resource-policy', 'same-origin'],
  // These two headers allow SharedArrayBuffer, so that the page can draw on several threads.
  ['cross-origin-opener-policy', 'same-origin'],
  ['cross-origin-embedder-policy', 'require-corp'],
]);

/**
 * Refuses requests that another site makes through the user's browser. DNS rebinding shows in Host, and a
 * request from another site's page shows in Origin or Sec-Fetch-Site. Another site may only link to a front
 * page. Any port is accepted, as a tunnel may change the port.
 */
function isFromPlayground({ method, url, headers }: IncomingMessage): boolean {
  const { host = '', origin, 'sec-fetch-site': site = 'none' } = headers;
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host)) return false;
  if (origin !== undefined) return origin === `http://${host}`;
  return site === 'none' || site === 'same-origin' || (method === 'GET' && /^[^?]*\/$/.test(url ?? ''));
}

async function answer(routes: Map<string, Route[1]>, request: IncomingMessage, response: ServerResponse) {
  response.setHeaders(HEADERS);
  const [path, query] = (request.url ?? '').split(/\?(.*)/);
  const route = routes.get(`${request.method ?? ''} ${path.replace(/(?<=^\/[^/]+\/code\/).*/, '')}`);
  const parameter = (name: string) => new URLSearchParams(query).get(name) ?? '';
  try {
    if (!isFromPlayground(request)) sendJson(response, { reason: 'only the playground may ask this' }, 403);
    else if (route) await route({ request, response, parameter });
    else sendJson(response, { reason: `there is nothing at ${path}` }, 404);
  } catch (error) {
    if (error instanceof InputError)
      sendJson(response, { reason: error.reason, wayOut: error.wayOut, location: error.location }, 422);
    else sendJson(response, { reason: (error as Error).message }, 500);
  }
}

/** Serves the playground for as long as the process lives, and gives its address. */
export async function servePlayground({ root, port = 0, ...session }: ViewOptions): Promise<string> {
  const { file, dataFile, resources = [] } = session;
  const named = file === undefined ? [] : [file, ...resources];
  const absent = named.find((name) => !fileIdentity(name));
  if (absent !== undefined) throw new InputError(`cannot read ${absent}: there is no such file`);
  if (session.code !== undefined) checkCodeFile(session.code);
  if (session.code !== undefined && !file)
    throw new InputError('--code needs the XAML file that the code belongs to');
  const data = dataFile === undefined ? [] : [await dataRoute(dataFile, session.encoding)];
  const site = await siteRoutes();
  const routes = new Map<string, Route[1]>([...site, sessionRoute({})]);
  // Every user of the machine can reach the port, so the address has a secret that only the command prints.
  const home = file ? `/${randomUUID()}/` : '/';
  if (file) {
    const scene = new ServedScene(named, root && (await checkedRoot(root)));
    if (dataFile !== undefined) scene.changes.watch(dataFile);
    // The editor would show replacement characters for text in a code page that was not named.
    if (!modelFormatOf(file)) await readText(file, defaultLimits, session.encoding);
    const editing = modelFormatOf(file)
      ? []
      : editingRoutes(new EditedFile(file, defaultLimits, session.encoding));
    const code = session.code
      ? codeRoutes(new (await import('./served-code.js')).ServedCode(session.code, scene, home))
      : [];
    for (const [name, route] of [
      ...site,
      ...code,
      ...data,
      sessionRoute(session),
      ...sceneRoutes(scene),
      ...editing,
    ])
      routes.set(name.replace('/', home), route);
  }
  const server = createServer((request, response) => void answer(routes, request, response));
  await attempting(`listen on port ${port}`, () => once(server.listen(port, LOOPBACK), 'listening'));
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}${home}`;
}
