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
import { NodeContext } from './builder/node-context.js';
import { Builder, type Scope, NameScope } from './builder/builder.js';
import type { FileAccess } from './file-access.js';
import { type ModelReader, LinkedFiles, Unavailable } from './linked-files.js';
import { Scene } from './scene.js';
import { setByPath } from './set-by-path.js';
import { Application } from './types/language.js';
import type { TypeTable } from './types/xaml-type.js';
import { type OwnTypes, TypeFinder } from './types/type-finder.js';

/** The options for reading XAML on every platform. */
export interface XamlOptions {
  /** Leaves out unknown types and absent files or resources, with a warning for each. */
  readonly lenient?: boolean;
  /** The root's DataContext. */
  readonly data?: unknown;
  /** The application's own classes: `{ 'clr-namespace:MyApp': { Gauge, PercentConverter } }`. */
  readonly types?: OwnTypes;
  /** The application's code, as an imported module. Its exports serve x:Class and the `clr-namespace:` types. */
  readonly code?: object;
  /** Values to change before anything starts: `{ 'spin.Angle': 30 }`. */
  readonly set?: Readonly<Record<string, unknown>>;
  /** Dictionary files in which to look for resources that the file lacks. */
  readonly resources?: readonly string[];
  readonly limits?: Partial<Limits>;
  /** The code page, such as `windows-1252`, of any text file that is not UTF-8 and does not say what it is. */
  readonly encoding?: string;
}

/** The options of `readXaml`. */
export interface ReadOptions extends XamlOptions {
  /** The text's name in messages, and the place from which its URIs start. */
  readonly file: string;
  readonly files: FileAccess;
  /** Reads the file that a FileModelVisual3D names. */
  readonly readModel?: ModelReader;
  /** @internal Lays a scene with code out, so that its Loaded handlers see real sizes. */
  readonly layOut?: (root: Changeable) => void;
}

/** Reads XAML on any platform. Throws an InputError at the first fault. */
export async function readXaml(text: string, options: ReadOptions): Promise<Scene> {
  const limits = { ...defaultLimits, ...options.limits };
  const code = options.code && { module: options.code, ...(await import('./code-behind.js')) };
  const codeTypes = code?.typesIn(code.module as TypeTable);
  const types = new TypeFinder(options.types, codeTypes);
  // A path in `set` can name any type, as in `(Grid.Row)`.
  if (Object.keys(options.set ?? {}).length > 0) await types.loadFallbacks();
  const files = new LinkedFiles(options.files, types, limits, options.readModel);
  const builder = new Builder(types, files, limits, options.lenient ?? false, buildValue);
  const document = await files.open(options.file, text);
  const scope: Scope = {
    builder,
    document,
    nameScope: new NameScope(),
    prefixes: document.root.prefixes,
  };
  const codeBehind = (builder.code = code && codeTypes && new code.CodeBehind(codeTypes, builder));
  await codeBehind?.openComponents(document);
  await addApplicationResources(scope, options);

  const location = document.source.locate(document.root.offset);
  codeBehind?.enter();
  const component = withinStack(location, () => codeBehind?.createRoot(scope));
  const built =
    component ?? withinStack(location, () => buildingTree(() => buildValue(document.root, anything, scope)));
  const root = built instanceof Application ? built.resources : built;
  if (!(root instanceof Changeable)) {
    throw document.source.error(
      document.root.offset,
      `${built === undefined ? `<${document.root.type.written}>` : quote(built)} is not a scene`,
      'Start with an element such as <Viewport3D>.',
    );
  }
  if (!component) setNameScope(root, scope.nameScope.names);
  setApplicationResources(root, builder.application);
  codeBehind?.dispatcher.attachTo(root);
  const checkTemplates = (): void => builder.templateChecks.forEach((check) => withinStack(location, check));
  if (codeBehind) codeBehind.runChecks(checkTemplates);
  else checkTemplates();
  await files.settled();
  codeBehind?.enter();
  const scene = new Scene(root, { data: options.data, warnings: builder.warnings });
  withinStack(location, () => scope.nameScope.finish());
  for (const [path, value] of Object.entries(options.set ?? {}))
    setByPath(root, path, value, new NodeContext(scope, 0));
  servicesOf(root).imageReader = imageReader(files, options.file);
  void readWaitingImages(root);
  await files.settled();
  codeBehind?.enter();
  if (codeBehind) options.layOut?.(root);
  withinStack(location, () => startClock(scene, builder));
  await codeBehind?.settled();
  servicesOf(root).loadedBytes = files.account.bytes;
  return scene;
}

/** Loads images whose URI is set after reading, as by a binding. As in WPF, a missing one is only a warning. */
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
  const { application, files } = scope.builder;
  const build: typeof buildDictionaryFile = (document, outer) =>
    withinStack(document.source.locate(0), () => buildDictionaryFile(document, outer));
  for (const given of resources) application.mergedDictionaries.add(build(await files.open(given), scope));
  const documents = [...files.documents.values()];
  const lacking = documents
    .flatMap(({ usedKeys }) => [...usedKeys])
    .filter((key) => !documents.some(({ definedKeys }) => definedKeys.has(key)));
  // A file with an x:Class is part of an application, so App.xaml's implicit styles apply to it.
  if (lacking.length === 0 && !scope.document.root.className) return;
  const found = await files.findApplication(file);
  if (found === undefined || files.documents.has(found)) return;
  const document = await files.open(found);
  application.mergedDictionaries.insert(
    0,
    build(document, { ...scope, defersResources: true, isHidden: true }),
  );
  // A dynamic resource's images must be asked for while the file is loading.
  for (const key of lacking) withinStack(document.source.locate(0), () => application.get(key));
}

function startClock(scene: Scene, builder: Builder): void {
  for (;;) {
    try {
      scene.clock.start();
      return;
    } catch (error) {
      // A storyboard's target may be among what was left out.
      if (!(error instanceof InputError && error.location && builder.isLenient)) throw error;
      builder.warn({ reason: `${error.reason}, so the storyboard is left out`, location: error.location });
    }
  }
}
