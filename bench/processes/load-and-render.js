// node load-and-render.js IN WIDTH HEIGHT OUT: prints the milliseconds that loading and rendering take.
import { load, render } from 'viewport3d/node';

const [input, width, height, output] = process.argv.slice(2);
const start = performance.now();
const picture = await render(await load(input), { width: Number(width), height: Number(height) });
console.log(performance.now() - start);
await picture.save(output);
