import type { ContentPainter } from '../textures/deferred.js';
import { record, type RecordOptions } from '../painter/recorder.js';
import { drawContent } from './content.js';
import { brushDepth, isBeingDrawn } from './nesting.js';

/** Paints the textures of drawing and visual brushes, for a viewport in a recording with these options. */
export function contentPainter({ scale, transparency, limits }: RecordOptions): ContentPainter {
  return {
    // Deeper down, a brush that shows itself is cut short.
    key: `${scale},${transparency},${brushDepth()}`,
    isBeingDrawn,
    record: (content, transform, width, height) =>
      record({ width, height, scale, aliased: false, transparency, limits }, (context) =>
        context.group({ transform }, () => drawContent(context, content)),
      ),
  };
}
