import { readdir, readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defaultLimits, InputError } from '../../diagnostics/index.js';
import { readStream } from '../files/read-file.js';
import type { EditedFile } from './edited-file.js';
import { CHANGED_SINCE, type Session } from './protocol.js';
import type { ServedScene } from './served-scene.js';

export interface Exchange {
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
  readonly parameter: (name: string) => string;
}

/** Such as `GET /file`, and what answers it. */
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

export function sessionRoute(session: Session): Route {
  return ['GET /session.json', ({ response }) => sendJson(response, session)];
}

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
    [
      'GET /changes',
      ({ response }) => {
        const tell = () => response.write('data: changed\n\n');
        response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
        scene.addEventListener('change', tell);
        response.on('close', () => scene.removeEventListener('change', tell));
      },
    ],
  ];
}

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
