// node render-file.js IN SIZE OUT: the shortest program that makes a picture with the library.
import { load, render } from 'viewport3d/node';

const [input, size, output] = process.argv.slice(2);
await (await render(await load(input), { size })).save(output);
