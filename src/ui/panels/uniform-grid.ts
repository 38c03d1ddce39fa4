import { Rect, Size } from '../../math/index.js';
import { declareClass, int32, property } from '../../properties/index.js';
import { restricted } from '../core/layout-values.js';
import { Panel } from '../core/panel.js';

const count = restricted(int32, (value) => value >= 0, 'a whole number of 0 or more');

/** Puts its children in equal cells, row by row. With 0 rows or columns, it takes as many as it needs. */
export class UniformGrid extends declareClass(
  'UniformGrid',
  Panel,
  { rows: property(count, 0), columns: property(count, 0), firstColumn: property(count, 0) },
  { affects: 'layout' },
) {
  protected override measureOverride(available: Size): Size {
    const { rows, columns } = this.shape();
    const cell = super.measureOverride(new Size(available.width / columns, available.height / rows));
    return new Size(cell.width * columns, cell.height * rows);
  }

  protected override arrangeOverride(size: Size): Size {
    const { rows, columns, skipped } = this.shape();
    const [width, height] = [size.width / columns, size.height / rows];
    let place = skipped;
    for (const child of this.layoutChildren) {
      child.arrange(new Rect((place % columns) * width, Math.floor(place / columns) * height, width, height));
      if (child.visibility !== 'Collapsed') place++;
    }
    return size;
  }

  private shape(): { rows: number; columns: number; skipped: number } {
    const skipped = this.firstColumn < this.columns ? this.firstColumn : 0;
    const shown = this.layoutChildren.filter(({ visibility }) => visibility !== 'Collapsed').length || 1;
    const columns = this.columns || Math.ceil(this.rows ? shown / this.rows : Math.sqrt(shown));
    const rows = this.rows || (this.columns ? Math.ceil((shown + skipped) / columns) : columns);
    return { rows, columns, skipped };
  }
}
