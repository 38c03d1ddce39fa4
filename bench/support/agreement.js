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

/** For programs that choose their own camera and lights: throws unless the file has the size and shows something. */
export async function checkShowsModel(file, size) {
  const { width, height, data } = await readPicture(file);
  if (width !== size.width || height !== size.height) throw new Error(`${file} is ${width}x${height}.`);
  const colours = new Uint32Array(new Uint8Array(data).buffer);
  const covered = colours.filter((colour) => colour !== colours[0]).length;
  if (covered < LEAST_COVERAGE * colours.length) throw new Error(`${file} is nearly blank.`);
}
