// `import type {} from 'viewport3d/web/react'` lets JSX have <viewport-3d>.
import type * as React from 'react';
import type { Renderable } from '../pipeline/renderable.js';
import type { ReflectedProperties, Viewport3DElement } from './element.js';
import type { ModelEvent } from './input/model-events.js';

/** An attribute that holds text can be given a number too. */
type ReflectedProps = {
  [Name in keyof ReflectedProperties]?: ReflectedProperties[Name] extends string
    ? string | number
    : ReflectedProperties[Name];
};

/** The tag's props in JSX. React names a custom element's event props in lower case. */
export interface Viewport3DProps
  extends Partial<Pick<Viewport3DElement, 'data' | 'handlers' | 'options'>>, ReflectedProps {
  scene?: Renderable | null;
  onload?: (event: Event) => void;
  onprogress?: (event: ProgressEvent) => void;
  onmodelclick?: (event: ModelEvent) => void;
  onmodelhover?: (event: ModelEvent) => void;
  onerror?: (event: ErrorEvent) => void;
}

declare module 'react' {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- React declares it so.
  namespace JSX {
    interface IntrinsicElements {
      'viewport-3d': React.HTMLAttributes<Viewport3DElement> &
        React.RefAttributes<Viewport3DElement> &
        Viewport3DProps;
    }
  }
}
