// The marks by which viewport3d recognises the files that it wrote. Each is in a field that the format has
// for comments, and has no date or version, so that equal pictures give equal bytes.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

/**
 * What a file was written for: a command's result, a numbered PNG of a film, or a texture, material library
 * or buffer beside a model. Roles differ in their marks, so that a picture never replaces a model's texture.
 */
export type FileRole = 'result' | 'frame' | 'companion';

/** The text of every mark. */
export const MARK = 'Written by viewport3d';

/** The content of a PNG's tEXt chunk. */
export function pngMark(role: FileRole): string {
  return `Comment\0${MARK}${{ result: '', frame: ' as a frame', companion: ' as a texture' }[role]}`;
}

/** How much of each end of a file is searched. */
const END_BYTES = 1024;

// Image editors keep comments, but move them or compress differently, so the bytes around a mark count too.
const pngPattern = (role: FileRole): string => `^.PNG.{33}tEXt${pngMark(role)}(.{8}pHYs.{9})?.{8}IDATx\x01`;

/** Patterns for the start of a file followed by its end, with one character for each byte. */
const PATTERNS: Readonly<Record<FileRole, readonly string[]>> = {
  result: [
    pngPattern('result'),
    `^\xff\xd8(\xff\xe0.{16})?\xff\xfe..${MARK}\xff`, // JPEG
    `^GIF.*${MARK}\0;$`,
    `^RIFF.*CreatorTool="${MARK}"`, // WebP
    `^(....ftyp|\x1aE\xdf\xa3).*${MARK}`, // MP4 and WebM
    '^glTF.*"generator":"viewport3d"',
    '^Binary STL from viewport3d',
    `<!-- ${MARK} -->\n$`, // XAML and HTML
  ],
  frame: [pngPattern('frame')],
  companion: [pngPattern('companion'), `^# ${MARK}\n`, `${MARK}$`], // A texture, an MTL, a glTF's buffer
};

/** Whether the regular file at `path` has the mark of `role`. False if the file cannot be read. */
export function hasMark(path: string, role: FileRole): boolean {
  try {
    return new RegExp(PATTERNS[role].join('|'), 's').test(readEnds(path));
  } catch {
    return false;
  }
}

function readEnds(path: string): string {
  const descriptor = openSync(path, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const length = Math.min(size, END_BYTES);
    const ends = Buffer.alloc(2 * length);
    readSync(descriptor, ends, 0, length, 0);
    readSync(descriptor, ends, length, length, size - length);
    return ends.toString('latin1');
  } finally {
    closeSync(descriptor);
  }
}
