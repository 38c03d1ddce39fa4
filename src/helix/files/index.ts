export { Exporter, Exporters, type IExporter } from './exporters.js';
export { Importers, ModelImporter } from './model-importer.js';
// Helix has a class for each format. Here the file's extension chooses the format, so one class serves under each name.
export {
  Exporter as BitmapExporter,
  Exporter as ObjExporter,
  Exporter as StlExporter,
  Exporter as XamlExporter,
} from './exporters.js';
export {
  ModelImporter as ModelReader,
  ModelImporter as ObjReader,
  ModelImporter as PlyReader,
  ModelImporter as StLReader,
  ModelImporter as StudioReader,
} from './model-importer.js';
