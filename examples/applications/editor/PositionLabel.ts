import {
  declareClass,
  instanceOf,
  nullable,
  property,
  type TextBlock,
  Transform3D,
  UserControl,
} from 'viewport3d';

/** Shows where a transform puts the origin. */
export class PositionLabel extends declareClass('PositionLabel', UserControl, {
  placement: property(nullable(instanceOf(Transform3D)), null, { changed: onPlacementChanged }),
}) {
  declare readout: TextBlock;

  constructor() {
    super();
    this.initializeComponent();
  }
}

function onPlacementChanged(label: PositionLabel): void {
  const matrix = label.placement?.value;
  label.readout.text = matrix
    ? `At ${[matrix.offsetX, matrix.offsetY, matrix.offsetZ].map((part) => part.toFixed(1)).join(', ')}`
    : 'Nothing is selected';
}
