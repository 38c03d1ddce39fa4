// TypeScript writes a declaration file for every source file. This deletes the files that no entry point of the
// package refers to, directly or indirectly, since they would only add to the installed size.
import { readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import ts from 'typescript';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const entryPoints = Object.values(exports).flatMap(({ types }) => types ?? []);
const program = ts.createProgram(entryPoints, { module: ts.ModuleKind.NodeNext, noLib: true, types: [] });
const used = new Set(program.getSourceFiles().map(({ fileName }) => resolve(fileName)));

function prune(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = resolve(folder, entry.name);
    if (entry.isDirectory()) prune(path);
    else if (!used.has(path)) rmSync(path);
  }
  if (readdirSync(folder).length === 0) rmdirSync(folder);
}

prune('dist/types');
