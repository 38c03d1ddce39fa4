import { readdir, readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defaultLimits, InputError } from '../../diagnostics/index.js';
import { parseJson } from '../../diagnostics/json.js';
import { fileIdentity, readStream, readText } from '../files/read-file.js';
import type { EditedFile } from './edited-file.js';
import { CHANGED_SINCE, type Session } from './protocol.js';
import type { ServedCode } from './served-code.js';
import type { ServedScene } from './served-scene.js';

/** One request and its response. */
export interface Exchange {
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
  readonly parameter: (name: string) => string;
}

/**
 * A method and path, such as `GET /file`, and its handler. A path that ends in `/code/` serves all paths below it.
 */
export type Route = readonly [string, (exchange: Exchange) => void | Promise<void>];

const BYTES = 'application/octet-stream';
const TYPES: Readonly<Partial<Record<string, string>>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.webp': 'image/webp',
};

/** Ends a response with a JSON body. */
export function sendJson(response: ServerResponse, value: unknown, status = 200): void {
  response.writeHead(status, { 'content-type': TYPES['.json'] }).end(JSON.stringify(value));
}

/** A route for each file of the application, so that no path is ever made from a request. */
export async function siteRoutes(): Promise<Route[]> {
  const folder = fileURLToPath(new URL('../playground', import.meta.url));
  const names = await readdir(folder, { recursive: true });
  return names.filter(extname).map((name) => [
    `GET /${name === 'index.html' ? '' : name.replaceAll(sep, '/')}`,
    async ({ response }) => {
      const content = await readFile(join(folder, name));
      response.writeHead(200, { 'content-type': TYPES[extname(name)] ?? BYTES }).end(content);
    },
  ]);
}

/** The route that tells the page what the command was given. */
export function sessionRoute(session: Session): Route {
  return ['GET /session.json', ({ response }) => sendJson(response, session)];
}

/** The route that serves a JSON file as it is now. Throws if the file is not JSON at the start. */
export async function dataRoute(file: string, encoding: string | undefined): Promise<Route> {
  const read = async () => parseJson(await readText(file, defaultLimits, encoding), file);
  const first = await read();
  // Standard input or a pipe can be read only once.
  const isFile = fileIdentity(file) !== undefined;
  return ['GET /data.json', async ({ response }) => sendJson(response, isFile ? await read() : first)];
}

/** The routes that find, read and watch a scene's files. */
export function sceneRoutes(scene: ServedScene): Route[] {
  return [
    [
      'GET /locate',
      async ({ response, parameter }) =>
        sendJson(response, { file: await scene.locate(parameter('path'), parameter('from')) }),
    ],
    [
      'GET /linked',
      async ({ response, parameter }) => {
        const content = await scene.read(parameter('file'));
        response.writeHead(200, { 'content-type': BYTES }).end(content);
      },
    ],
    ['GET /changes', async ({ response }) => sendJson(response, await scene.changes.count())],
  ];
}

/** The routes that serve the application's code. A URL has the form code/TOKEN/PATH, where the page picks the token. */
export function codeRoutes(code: ServedCode): Route[] {
  return [
    ['GET /code.json', ({ response }) => sendJson(response, { entry: code.compile() })],
    [
      'GET /code/',
      async ({ request, response }) => {
        const path = /\/code\/[^/]*\/([^?]*)/.exec(request.url ?? '')?.[1] ?? '';
        const module = code.moduleAt(path);
        const content = module ?? (await code.readAsset(path));
        response.writeHead(200, { 'content-type': module === undefined ? BYTES : TYPES['.js'] }).end(content);
      },
    ],
  ];
}

/** The routes that read and save the scene's own text. */
export function editingRoutes(file: EditedFile): Route[] {
  return [
    ['GET /file', async ({ response }) => sendJson(response, await file.read())],
    [
      'PUT /file',
      async ({ request, response }) => {
        const replaced = request.headers['if-match'];
        if (!replaced) throw new InputError('a save must name the version that it replaces, in If-Match');
        const text = (await readStream(request, 'the text', defaultLimits)).toString();
        const version = await file.save({ text, version: replaced });
        if (version) sendJson(response, { version });
        else sendJson(response, { reason: 'the file has changed since it was read' }, CHANGED_SINCE);
      },
    ],
  ];
}
