import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../diagnostics/index.js';
import type { Pixels } from '../../render/frame/frame.js';
import { hasOpaqueBackground } from '../../pipeline/draw-options.js';
import { MARK } from '../files/marks.js';
import { STANDARD_STREAM } from '../files/read-file.js';
import { writeToStandardOutput } from '../files/standard-output.js';
import { removeOnExit } from '../pool/leftovers.js';
import type { Frames } from './frames.js';

/** The formats that ffmpeg writes for us. */
export type VideoFormat = 'mp4' | 'webm';

// Players guess the colour matrix from the size unless the file names it.
const TO_BT709 = 'scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int';
const TAGGED_BT709 = '-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1';

function encoderArguments(
  format: VideoFormat,
  { width, height }: Pixels,
  opaque: boolean,
  seekable: boolean,
): string {
  // Players expect even sides, so an odd one repeats its last row or column.
  const [right, bottom] = [width % 2, height % 2];
  const even = right + bottom ? `pad=iw+${right}:ih+${bottom},fillborders=0:${right}:0:${bottom}:smear,` : '';
  const pixels = `-vf ${even}${TO_BT709} -pix_fmt ${opaque ? 'yuv420p' : 'yuva420p'}`;
  if (format === 'webm') return `${pixels} -c:v libvpx-vp9 -crf 24 -b:v 0 -row-mt 1 -cpu-used 4`;
  // With no codec named, an ffmpeg that lacks H.264 would write MPEG-4 Part 2, which no browser plays.
  return `${pixels} -c:v h264 -crf 18 -movflags ${seekable ? '+faststart' : 'frag_keyframe+empty_moov'}`;
}

/** Pipes the pictures through the ffmpeg on the PATH, into `path`. */
export async function writeVideo(
  pictures: AsyncGenerator<Pixels>,
  frames: Frames,
  format: VideoFormat,
  path: string,
): Promise<void> {
  const opaque = hasOpaqueBackground(frames.options);
  if (format === 'mp4' && !opaque)
    throw new InputError('MP4 cannot be transparent', {
      wayOut: 'Give an opaque background, or write WebM.',
    });
  const first = (await pictures.next()).value as Pixels;
  const toFile = path !== STANDARD_STREAM;
  const destination = toFile ? `file:${path}` : 'pipe:1';
  const settings = [
    // Without -xerror, ffmpeg reports success although a full disk has cut its file short.
    `-v error -xerror -y -f rawvideo -pix_fmt rgba -s ${first.width}x${first.height} -framerate ${frames.fps} -i pipe:0`,
    encoderArguments(format, first, opaque, toFile),
    `${TAGGED_BT709} -f ${format}`,
  ];
  // The handler's name is near the start of the file in both formats, unlike an MP4's comment.
  const mark = ['-metadata:s:v', `handler_name=${MARK}`];
  const ffmpeg = spawn('ffmpeg', [...settings.join(' ').split(' '), ...mark, destination], {
    stdio: ['pipe', 'pipe', 'pipe'],
  });
  await once(ffmpeg, 'spawn').catch(() => {
    throw new InputError(`cannot write ${format.toUpperCase()} without ffmpeg, which is not on the PATH`, {
      wayOut: 'Install it (https://ffmpeg.org/download.html), or write a GIF or numbered PNGs.',
    });
  });

  const stop = () => void ffmpeg.kill('SIGKILL');
  const stopWatching = removeOnExit({ pid: ffmpeg.pid as number });
  const ended = Promise.all([text(ffmpeg.stderr), once(ffmpeg, 'close')]);
  const bytes = async function* () {
    yield first.data;
    for await (const picture of pictures) yield picture.data;
  };
  const streams = [pipeline(bytes, ffmpeg.stdin)];
  if (!toFile) streams.push(writeToStandardOutput(ffmpeg.stdout));
  const feeding = Promise.all(streams);
  await feeding.catch(stop);
  const [complaint] = await ended.finally(stopWatching);
  // When ffmpeg gives up, the pipe to it breaks too; its own message says more than the pipe's error.
  if (ffmpeg.exitCode === 0 || (ffmpeg.killed && !complaint)) {
    await feeding;
    return;
  }
  if (/Unknown encoder|Encoder.* not found|Unrecognized option '(crf|row-mt|cpu-used)'/i.test(complaint)) {
    throw new InputError(`the ffmpeg on the PATH has no ${format === 'mp4' ? 'H.264' : 'VP9'} encoder`, {
      wayOut: 'Install a full build (https://ffmpeg.org/download.html), or write another format.',
    });
  }
  const [firstLine] = complaint.replaceAll(destination, 'the video').trim().split('\n');
  throw new InputError(`ffmpeg failed: ${firstLine || (ffmpeg.signalCode ?? 'it gave no reason')}`);
}
