import { type HelixViewport3D, Window } from 'viewport3d';
import { PlotModel } from './PlotModel.js';

export { SurfaceVisual3D } from './SurfaceVisual3D.js';

export class MainWindow extends Window {
  declare view: HelixViewport3D;

  constructor() {
    super();
    this.initializeComponent();
    this.dataContext = new PlotModel();
  }

  View_Loaded(): void {
    this.view.zoomExtents();
  }
}
