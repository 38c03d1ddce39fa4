import { quote } from '../../../diagnostics/input-error.js';
import type { BitmapSource } from '../../../paint/brushes/index.js';
import type { Archive } from '../archive.js';
import type { ModelFile } from '../model-file.js';
import { readXmlTree, type XmlElement } from '../xml-tree.js';

/** A parsed COLLADA document, whose elements refer to each other by id. */
export class ColladaDocument {
  readonly root: XmlElement;
  /** Exporters give one id to elements of different kinds, so the key is the element's name and then its id. */
  private readonly byId = new Map<string, XmlElement>();
  private readonly lists = new Map<XmlElement, Float64Array>();

  /** `zip` says where the document is, if the file is a ZAE archive. */
  constructor(
    readonly file: ModelFile,
    bytes: Uint8Array,
    private readonly zip?: { readonly archive: Archive; readonly entry: string },
  ) {
    this.root = readXmlTree(file, bytes, zip?.entry, (element) => {
      const key = `${element.name} ${element.get('id')}`;
      if (element.get('id') && !this.byId.has(key)) this.byId.set(key, element);
      return false;
    });
    if (this.root.name !== 'COLLADA') throw file.error('it does not start with <COLLADA>');
  }

  /** The element of this name that a URL such as #id refers to. */
  find(name: string, url: string | undefined): XmlElement | undefined {
    return url ? this.byId.get(`${name} ${url.trim().replace(/^#/, '')}`) : undefined;
  }

  /** The element of this name that an attribute of `user` refers to. Throws if there is none. */
  target(name: string, user: XmlElement, attribute: string): XmlElement {
    const url = user.get(attribute) ?? '';
    const target = this.find(name, url);
    if (target) return target;
    throw user.error(
      `there is no <${name}> named ${quote(url)} in this file`,
      /^[^#]+#/.test(url) ? 'Export the model as a single file.' : undefined,
    );
  }

  /** The numbers in an element's text. Many primitives may share a source, so each list is parsed once. */
  numbers(element: XmlElement | undefined): Float64Array {
    if (!element) return new Float64Array(0);
    const numbers = this.lists.get(element) ?? element.numbers();
    this.lists.set(element, numbers);
    return numbers;
  }

  /** The picture of an `<image>`, which names a file or holds the file's bytes in hexadecimal. */
  async image(image: XmlElement): Promise<BitmapSource | undefined> {
    const { file, zip } = this;
    const source = image.child('init_from');
    const hex = (image.child('data') ?? source?.child('hex'))?.text.replace(/\s+/g, '');
    if (hex) {
      const bytes = new Uint8Array(hex.length >> 1).map((_, at) =>
        parseInt(hex.slice(2 * at, 2 * at + 2), 16),
      );
      return file.embeddedImage(image.get('id') ?? '', () => Promise.resolve(bytes));
    }
    const uri = (source?.child('ref') ?? source)?.text.trim();
    if (!uri) file.leaveOut('textures that name no file');
    if (!uri || !zip) return uri ? file.image(uri) : undefined;
    const key =
      zip.archive.find(uri, zip.entry) ?? zip.archive.find(uri.replace(/^.*[\\/]/, ''), zip.entry) ?? uri;
    return file.embeddedImage(key, () => zip.archive.read(key));
  }
}
