// The lighting that a picture's options add to WPF's own. A Frame records what was asked for, and `prepareFrame`
// loads the code that does the work.
import type { Matrix3D, Vector3D } from '../../math/index.js';
import type { PrefilteredEnvironment } from './frame.js';

/** An environment file, which may still be loading when a picture is recorded. */
export interface Environment {
  /** The same for two environments only if they have the same texels. */
  readonly key: string;
  readonly map: Promise<PrefilteredEnvironment>;
}

/** The lighting options of a picture, with its environment file opened. */
export interface Lighting {
  readonly environment?: Environment;
  readonly exposure?: number;
  readonly shading?: 'wpf' | 'pixel';
  readonly castShadows?: boolean;
}

/** The lighting options, with what they need to know of one viewport. */
export interface FrameLighting extends Lighting {
  /** From the world to view space. */
  readonly view: Matrix3D;
  /** The world's direction that the top of an environment file faces. Default +Y. */
  readonly up?: Vector3D;
  /** Whether the Frame's lights are the studio's, which stand in for an environment on WPF's materials. */
  readonly hasStudioLights?: boolean;
}
