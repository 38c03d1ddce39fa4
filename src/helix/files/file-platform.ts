// This file imports only types, so that an entry point can set the platform without loading any of Helix.
import type { Model3D, Visual3D } from '../../scene/index.js';
import type { UIElement } from '../../ui/core/ui-element.js';

/** What Helix's importer and exporters need from Node or a page. A page cannot save. */
export interface FilePlatform {
  load(file: string | URL): Promise<{ readonly root: object }>;
  saveModel?(source: UIElement | Visual3D | Model3D, file: string): Promise<unknown>;
  /** Renders an element at its own size times `scale`, and writes the picture. */
  savePicture?(element: UIElement, file: string, scale: number): Promise<void>;
}

/** Ported code writes `new ModelImporter()`, with no object to carry the platform, so the process has one. */
let platform: FilePlatform | undefined;

/** Called by the entry point for each platform. */
export function setFilePlatform(provided: FilePlatform): void {
  platform = provided;
}

/** The platform that Node's or the page's entry point has set. */
export function filePlatform(): FilePlatform | undefined {
  return platform;
}
