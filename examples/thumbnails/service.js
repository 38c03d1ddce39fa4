// A thumbnail service for strangers' files. Start it with `node service.js`, and then:
//   curl --upload-file part.stl http://127.0.0.1:8080/ --output part.png
import { createWriteStream } from 'node:fs';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, relative, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from 'viewport3d';
import { createPool } from 'viewport3d/node';

const { HOST = '127.0.0.1', PORT = 8080, MAX_BYTES = 100e6, MAX_REQUESTS = 64 } = process.env;
const { WORKERS, TIMEOUT_SECONDS = 10 } = process.env;
const EXTENSIONS = ['xaml', 'glb', 'gltf', 'obj', 'stl', 'ply', '3ds', '3mf', 'fbx', 'dae', 'zae'];

const pool = createPool({ size: WORKERS && Number(WORKERS), timeout: Number(TIMEOUT_SECONDS) });
const temporary = await realpath(tmpdir());
let requests = 0;

const refusal = (status, message, headers) => Object.assign(new Error(message), { status, headers });

function checkSize(bytes) {
  if (bytes > Number(MAX_BYTES)) throw refusal(413, `A file may have at most ${MAX_BYTES} bytes.`);
}

/** The request's body. Stopping early leaves the connection open for the answer. */
async function* bodyOf(request) {
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    checkSize((bytes += chunk.length));
    yield chunk;
  }
}

/** The cause of an error and its line, without the server's folders. */
function explain({ reason, location }, folder) {
  const paths = [folder + sep, folder, relative('', folder) + sep];
  const cause = paths.reduce((text, path) => text.replaceAll(path, path === folder ? '.' : ''), reason);
  return (location ? `Line ${location.line}: ` : '') + cause.slice(0, 1000);
}

async function thumbnailOf(request, signal) {
  if (!['PUT', 'POST'].includes(request.method)) throw refusal(405, 'Send a file.', { allow: 'PUT, POST' });
  // Of the client's name for the file, only a known extension is used.
  const extension = EXTENSIONS.find((each) => request.url.split('?')[0].toLowerCase().endsWith(`.${each}`));
  if (!extension) throw refusal(415, `The address must end in one of .${EXTENSIONS.join(', .')}.`);
  checkSize(Number(request.headers['content-length']));
  if (requests > Number(MAX_REQUESTS)) throw refusal(503, 'The service is busy.', { 'retry-after': 1 });

  // A scene may read its own folder, so each upload has a folder to itself.
  const folder = await mkdtemp(join(temporary, 'thumbnail-'));
  try {
    const file = join(folder, `upload.${extension}`);
    await pipeline(bodyOf(request), createWriteStream(file));
    return await (await pool.render(file, { size: '256x256', lenient: true, signal })).encode();
  } catch (error) {
    throw error instanceof InputError ? refusal(422, explain(error, folder)) : error;
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

const server = createServer({ requestTimeout: 60_000 }, async (request, response) => {
  const gone = new AbortController();
  response.on('close', () => gone.abort()).setHeader('x-content-type-options', 'nosniff');
  requests++;
  try {
    const png = await thumbnailOf(request, gone.signal);
    response.writeHead(200, { 'content-type': 'image/png' }).end(png);
  } catch (error) {
    if (!error.status && !gone.signal.aborted) console.error(error);
    const { status, message, headers } = error.status ? error : refusal(500, 'The picture was not drawn.');
    response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8', ...headers });
    response.end(`${message}\n`);
    request.resume();
  } finally {
    requests--;
  }
});

server.listen(Number(PORT), HOST, () => console.log(`http://${HOST}:${server.address().port}/`));
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => server.close(() => pool.close()));
