// node parse-json.js IN: prints the milliseconds that JSON.parse takes, once the text is in memory.
import { readFile } from 'node:fs/promises';

const text = await readFile(process.argv[2], 'utf8');
const start = performance.now();
JSON.parse(text);
console.log(performance.now() - start);
