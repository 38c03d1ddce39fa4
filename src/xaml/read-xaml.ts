import { InputError, quote } from '../diagnostics/input-error.js';
import { defaultLimits, type Limits, withinStack } from '../diagnostics/limits.js';
import { buildingTree, Changeable } from '../properties/changeable.js';
import { anything } from '../properties/index.js';
import { setNameScope } from '../properties/names.js';
import { setApplicationResources } from '../properties/resources.js';
import { servicesOf } from '../properties/scene-services.js';
import { type ImageReader, readWaitingImages, setWaiting } from '../properties/waiting-images.js';
import { setWarning } from '../properties/warnings.js';
import { buildDictionaryFile } from './builder/dictionaries.js';
import { buildValue } from './builder/objects.js';
import { Place } from './builder/place.js';
import { Reading, type Scope, Unit } from './builder/reading.js';
import type { FileAccess } from './file-access.js';
import { type ModelReader, LinkedFiles, Unavailable } from './linked-files.js';
import { Scene } from './scene.js';
import { setByPath } from './set-by-path.js';
import { Application } from './types/language.js';
import { type OwnTypes, TypeFinder } from './types/type-finder.js';

export interface XamlOptions {
  /** Leaves out what cannot be had (unknown types, absent files and resources), with a warning for each. */
  readonly lenient?: boolean;
  /** The root's DataContext. */
  readonly data?: unknown;
  /** The application's own classes: `{ 'clr-namespace:MyApp': { Gauge, PercentConverter } }`. */
  readonly types?: OwnTypes;
  /** Values to change before anything starts: `{ 'spin.Angle': 30 }`. */
  readonly set?: Readonly<Record<string, unknown>>;
  /** Dictionary files in which to look for resources that the file lacks. */
  readonly resources?: readonly string[];
  readonly limits?: Partial<Limits>;
  /** The code page, such as `windows-1252`, of any text file that is not UTF-8 and does not say what it is. */
  readonly encoding?: string;
}

export interface ReadOptions extends XamlOptions {
  /** The text's name in messages, and the place from which its URIs start. */
  readonly file: string;
  readonly files: FileAccess;
  /** For FileModelVisual3D. */
  readonly readModel?: ModelReader;
}

/** Reads XAML on any platform. Throws an InputError at the first fault. */
export async function readXaml(text: string, options: ReadOptions): Promise<Scene> {
  const limits = { ...defaultLimits, ...options.limits };
  const types = new TypeFinder(options.types);
  const files = new LinkedFiles(options.files, types, limits, options.readModel);
  const reading = new Reading(types, files, limits, options.lenient ?? false);
  const document = await files.open(options.file, text);
  const scope: Scope = {
    reading,
    document,
    unit: new Unit(),
    prefixes: document.root.prefixes,
  };
  await addApplicationResources(scope, options);

  const location = document.source.locate(document.root.offset);
  const built = withinStack(location, () => buildingTree(() => buildValue(document.root, anything, scope)));
  const root = built instanceof Application ? built.resources : built;
  if (!(root instanceof Changeable)) {
    throw document.source.error(
      document.root.offset,
      `${built === undefined ? `<${document.root.type.written}>` : quote(built)} is not a scene`,
      'Start with an element such as <Viewport3D>.',
    );
  }
  setNameScope(root, scope.unit.names);
  setApplicationResources(root, reading.application);
  for (const check of reading.templateChecks.values()) withinStack(location, check);
  await files.settled();
  const scene = new Scene(root, { data: options.data, warnings: reading.warnings });
  withinStack(location, () => scope.unit.finish());
  for (const [path, value] of Object.entries(options.set ?? {}))
    setByPath(root, path, value, new Place(scope, 0));
  servicesOf(root).imageReader = imageReader(files, options.file);
  void readWaitingImages(root);
  await files.settled();
  withinStack(location, () => startClock(scene, reading));
  return scene;
}

/** As in WPF, a name that comes late and leads nowhere does not stop the picture. */
function imageReader(files: LinkedFiles, from: string): ImageReader {
  return (image, uri) => {
    const state = { isRead: false };
    files.loadImage(uri, from, (found) => {
      state.isRead = true;
      setWaiting(image, false);
      if (found instanceof Unavailable) {
        const { reason, wayOut } = found.error;
        setWarning(image, 'uriSource', { reason, wayOut, location: image.holder?.location });
      } else image.shareBitmap(found);
    });
    return state.isRead ? undefined : files.settled();
  };
}

async function addApplicationResources(scope: Scope, { file, resources = [] }: ReadOptions): Promise<void> {
  const { application, files } = scope.reading;
  const build: typeof buildDictionaryFile = (document, outer) =>
    withinStack(document.source.locate(0), () => buildDictionaryFile(document, outer));
  for (const given of resources) application.mergedDictionaries.add(build(await files.open(given), scope));
  const documents = [...files.documents.values()];
  const lacking = documents
    .flatMap(({ usedKeys }) => [...usedKeys])
    .filter((key) => !documents.some(({ definedKeys }) => definedKeys.has(key)));
  if (lacking.length === 0) return;
  const found = await files.findApplication(file);
  if (found === undefined || files.documents.has(found)) return;
  const document = await files.open(found);
  application.mergedDictionaries.insert(
    0,
    build(document, { ...scope, defersResources: true, isUnseen: true }),
  );
  // A dynamic resource's images must be asked for while the file is loading.
  for (const key of lacking) withinStack(document.source.locate(0), () => application.get(key));
}

function startClock(scene: Scene, reading: Reading): void {
  for (;;) {
    try {
      scene.clock.start();
      return;
    } catch (error) {
      // A storyboard's target may be among what was left out.
      if (!(error instanceof InputError && reading.isLenient)) throw error;
      reading.warn({ reason: `${error.reason}, so the storyboard is left out`, location: error.location });
    }
  }
}
