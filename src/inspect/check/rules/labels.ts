// Billboards that lose some of their letters.
import { Matrix3D } from '../../../math/index.js';
import { rectOfBox } from '../../../paint/painter/pixel-box.js';
import { frameBounds } from '../../../render/frame/frame-mesh.js';
import { projectedBounds } from '../../../scene/projected-box.js';
import type { Side, ViewportSnapshot } from '../../snapshot.js';
import { fitCameraFix } from '../camera-fit.js';
import { TEST_IMAGE_SIZE } from '../test-renderer.js';
import type { Violation } from '../violation.js';
import type { Visibility } from '../visibility.js';

/** The test image is coarse, so a label counts as covered only if less than this share of it is seen. */
const WHOLE_SHARE = 0.7;

/** Whether a side shows the text of a label visual. */
export function isLabel({ passes }: Side): boolean {
  return passes.some(({ layer }) => layer.isLabel);
}

/** Billboard texts that the picture's edge cuts, or that something covers in part. */
export function* checkLabels(snapshot: ViewportSnapshot, { seen }: Visibility): Generator<Violation> {
  const { frame, painted } = snapshot;
  if (!frame) return;
  const picture = rectOfBox(frame.clip);
  const projection = Matrix3D.from(frame.projection);
  const testScale = Math.min(1, TEST_IMAGE_SIZE / Math.max(picture.width, picture.height));
  for (const side of painted) {
    if (!isLabel(side) || !seen[side.index] || !snapshot.isScenery(side.instance)) continue;
    const toDevice = Matrix3D.from(side.matrix).append(projection);
    const box = projectedBounds(frameBounds(side.geometry), toDevice);
    const { m11, m12, m21, m22, m44 } = toDevice;
    const area = Math.abs(m11 * m22 - m12 * m21) * (testScale / m44) ** 2;
    const at = snapshot.elementOf(side.instance);
    const inside = box.intersect(picture);
    if (box.width - inside.width > 1 || box.height - inside.height > 1) {
      const cause =
        "the picture's edge cuts this label, which keeps its size in pixels and so is not in the scene's bounds";
      yield {
        rule: 'label-cut',
        at,
        severity: 'note',
        explain: () => ({ cause, ...fitCameraFix(snapshot) }),
      };
    } else if (seen[side.index] < WHOLE_SHARE * area) {
      const explain = () => ({
        cause: 'a model or another label covers part of this label',
        fix: 'Bring it forward with a DepthOffset such as 0.01, or hang it clear of the other with HorizontalAlignment and VerticalAlignment.',
      });
      yield { rule: 'label-covered', at, severity: 'note', explain };
    }
  }
}
