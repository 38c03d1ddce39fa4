// `import type {} from 'viewport3d/web/react'` lets JSX have <viewport-3d>.
import type * as React from 'react';
import type { Renderable } from '../pipeline/renderable.js';
import type { Viewport3DElement } from './element.js';

/** What the tag takes in JSX. React gives a custom element's events to props in lower case. */
export interface Viewport3DProps extends Partial<
  Pick<
    Viewport3DElement,
    'src' | 'alt' | 'allowOrigins' | 'autoplay' | 'controls' | 'data' | 'handlers' | 'options'
  >
> {
  scene?: Renderable | null;
  backend?: 'cpu' | 'gpu';
  onload?: (event: Event) => void;
  onprogress?: (event: ProgressEvent) => void;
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
