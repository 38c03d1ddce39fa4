// <viewport-3d> for TypeScript, in plain DOM and in React.
import type {} from 'react';
import type { Renderable } from '../stage/look.js';
import type { Viewport3DElement } from './element.js';

/** What the tag takes in JSX. React gives a custom element's events to props in lower case. */
export interface Viewport3DProps extends Partial<
  Pick<Viewport3DElement, 'src' | 'alt' | 'allowOrigins' | 'autoplay' | 'controls' | 'data' | 'options'>
> {
  scene?: Renderable | null;
  backend?: 'cpu' | 'gpu';
  onload?: (event: Event) => void;
  onprogress?: (event: ProgressEvent) => void;
  onerror?: (event: ErrorEvent) => void;
}

declare global {
  interface HTMLElementTagNameMap {
    'viewport-3d': Viewport3DElement;
  }
}

/* eslint-disable @typescript-eslint/no-empty-object-type, @typescript-eslint/no-unused-vars, @typescript-eslint/no-namespace -- React's own declarations have this form. */
declare module 'react' {
  // Declared again, so that this compiles where React is not installed.
  export interface HTMLAttributes<T> {}
  export interface RefAttributes<T> {}

  export namespace JSX {
    interface IntrinsicElements {
      'viewport-3d': HTMLAttributes<Viewport3DElement> & RefAttributes<Viewport3DElement> & Viewport3DProps;
    }
  }
}
