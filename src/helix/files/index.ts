export { Exporters, type IExporter } from './exporters.js';
export { Importers, ModelImporter } from './model-importer.js';
