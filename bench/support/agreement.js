// A time counts only if the picture is right.
import { comparePictures } from '../../test/support/compare.js';
import { readPicture, sideBySide, writePicture } from '../../test/support/pictures.js';
import { outputPath } from './paths.js';

const LEAST_COVERAGE = 0.1;

/** Throws unless two pictures match by the rule that holds ours to WPF's. */
export async function checkAgreement(label, expected, actual) {
  const mismatch = comparePictures(expected, actual);
  if (!mismatch) return;
  const evidence = outputPath('mismatch.png');
  if (mismatch.wrong) await writePicture(evidence, sideBySide(expected, actual, mismatch.wrong));
  throw new Error(
    `The pictures differ (${label}): ${mismatch.reason}.${mismatch.wrong ? ` See ${evidence}` : ''}`,
  );
}

/** Throws unless so much of the picture in the file is unlike its first pixel. Gives the picture. */
export async function checkNotBlank(file, leastCoverage = 0.01) {
  const picture = await readPicture(file);
  const colours = new Uint32Array(new Uint8Array(picture.data).buffer);
  let covered = 0;
  for (let at = 0; at < colours.length; at++) if (colours[at] !== colours[0]) covered++;
  if (covered < leastCoverage * colours.length) throw new Error(`${file} is nearly blank.`);
  return picture;
}

/** For programs that choose their own camera and lights: throws unless the file has the size and shows something. */
export async function checkShowsModel(file, size) {
  const { width, height } = await checkNotBlank(file, LEAST_COVERAGE);
  if (width !== size.width || height !== size.height) throw new Error(`${file} is ${width}x${height}.`);
}
