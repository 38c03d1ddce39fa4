#!/usr/bin/env node
// Compiling the program takes longer than drawing a small scene. So it is built as one script, and V8's
// code for it is kept beside it after the first run. As modules it could not be cached before Node 22.
// This launcher is built as CommonJS, which Node starts sooner than a module.
import { accessSync, constants, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import { WORKER_FLAG } from '../node/pool/protocol.js';
import type * as Program from './program.js';

/** What tools/build-program.js makes. */
type Wrapper = (require: (id: string) => unknown, importMeta: Pick<ImportMeta, 'url'>) => typeof Program;
/** The checksum of that script, which the build fills in. */
declare const PROGRAM_CHECKSUM: number;

function readCache(cacheFile: string): Buffer | undefined {
  try {
    return readFileSync(cacheFile);
  } catch {
    return undefined;
  }
}

/** Saves the code cache. Where the package's folder is read-only, nothing is saved and every run compiles. */
function writeCache(script: Script, cacheFile: string): void {
  const draft = `${cacheFile}.${process.pid}.cache`;
  try {
    accessSync(__dirname, constants.W_OK);
    writeFileSync(draft, script.createCachedData());
    renameSync(draft, cacheFile);
  } catch {
    if (existsSync(draft)) rmSync(draft);
  }
}

/** A cache holds only the functions that have run, so each command and kind of input has its own, as do workers. */
function cacheKind(): string {
  const line = process.argv
    .slice(2)
    .filter((_, i) => process.argv[i + 1] !== '--resources')
    .join('\n');
  const inputs = line.match(/\.(xaml|stl|glb|gltf|obj|ply|3mf|fbx|dae|ste?p)$/gim) ?? [];
  const kind = inputs.at(0)?.slice(1).toLowerCase() ?? 'other';
  if (process.argv[2] === WORKER_FLAG) return `${kind}-worker`;
  const usesWorkers = /^(effect$|--(duration|turntable|timeout))/m.test(line);
  const command = /^[a-z]*/.exec(line)?.[0];
  return usesWorkers || (inputs.length > 1 && command === 'render') ? 'parent' : `${kind}-${command}`;
}

async function runScript(): Promise<void> {
  const filename = join(__dirname, 'program.js');
  // V8 compares only the source's length with the cache, so the name has a checksum of the source.
  const cacheFile = `${filename}.${PROGRAM_CHECKSUM}.${process.version}.${cacheKind()}.cache`;

  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData: readCache(cacheFile) });
  let isCached = script.cachedDataRejected === false;
  // A cache made by --help or by a failed run would lack the code that draws.
  await (script.runInThisContext() as Wrapper)(require, { url: pathToFileURL(filename).href }).run(() => {
    if (!isCached) writeCache(script, cacheFile);
    isCached = true;
  });
}

/** The application's code imports the library's modules, so the command must then run on those same modules. */
async function runModules(): Promise<void> {
  // An exception is reported at the application's line, which can lie deep in the stack.
  Error.stackTraceLimit = 100;
  await ((await import(pathToFileURL(join(__dirname, 'program.mjs')).href)) as typeof Program).run();
}

void (process.argv.some((argument) => /^--code($|=)/.test(argument)) ? runModules() : runScript());
