import type { Changeable } from './changeable.js';
import type { NamedHandlers } from './named-handlers.js';
import type { ResourceDictionary } from './resources.js';
import type { SceneClock } from './scene-clock.js';
import type { ImageReader } from './waiting-images.js';

/** What the root of a scene offers to every object beneath it. An object finds a service by walking up the tree. */
export interface SceneServices {
  /** Made on first use, by `clockOf`. */
  clock?: SceneClock;
  /** The functions that XAML's event attributes name. */
  handlers?: NamedHandlers;
  /** Reads the image files that bindings and code name after the scene has loaded. */
  imageReader?: ImageReader;
  /** App.xaml's dictionary, which is searched after all of the scene's own. */
  applicationResources?: ResourceDictionary;
  /** The FontSet that the scene was loaded with. Its type belongs to paint/, which comes after this folder. */
  fonts?: object;
  /** An estimate of the memory that loading took, which counts towards each picture's limit. */
  loadedBytes?: number;
}

/** The services that an object offers as a root. They are empty at first. */
export function servicesOf(root: Changeable): SceneServices {
  return (root.ownExtras().services ??= {});
}
