// Importing this module lets Helix's importer and exporters use Node's files.
import { setFilePlatform } from '../helix/files/file-platform.js';

setFilePlatform({
  load: async (file) => (await import('./load.js')).load(file),
  saveModel: async (source, file) => (await import('./save-model.js')).saveModel(source, file),
  async savePicture(element, file, scale) {
    const { render } = await import('./render.js');
    const background = /\.jpe?g$/i.test(file) ? 'White' : 'Transparent';
    await (await render(element, { scale, background })).save(file);
  },
});
