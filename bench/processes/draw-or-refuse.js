// Draws a file through the library, and ends as the command would. Its arguments are the file and the options as JSON.
import { InputError } from 'viewport3d';
import { draw } from '../../test/limits/draw.js';

const [file, options] = process.argv.slice(2);
try {
  await draw(file, JSON.parse(options));
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
