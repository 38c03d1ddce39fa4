import type { Place } from '../format.js';

/** Red, green, blue and alpha from 0 to 255. Only a probe's own `color` is not premultiplied. */
export type Bytes = readonly number[];

/** The colour at a point of the picture, what is there, and why it has that colour. It is plain data. */
export interface Probe {
  readonly at: readonly [number, number];
  /** The pixel of `render`'s picture. */
  readonly color: Bytes;
  /** As `pick` finds them: nearest first. */
  readonly hits: readonly ProbeHit[];
  readonly pixel: readonly [number, number];
  /** The viewports that cover the pixel, in drawing order. */
  readonly viewports: readonly ViewportTrace[];
  /** True if 2D content, an opacity or a clip changed the pixel after the last viewport drew it. */
  readonly changedBy2D: boolean;
  /** The format of the model file, such as 'obj', if the scene is one. */
  readonly modelFormat?: string;
}

/** A triangle under a probed point. */
export interface ProbeHit {
  /** The distance from the near plane. */
  readonly distance: number;
  /** In the space of the visual, as in WPF. */
  readonly point: readonly number[];
  readonly indices: readonly number[];
  readonly weights: readonly number[];
  readonly triangle: number;
  readonly isBackFace: boolean;
  readonly worldPoint: readonly number[];
  readonly normal: readonly number[];
  readonly textureCoordinate: readonly number[];
  readonly model: Place;
  readonly visual: Place;
}

/** What one viewport does to a probed pixel. */
export interface ViewportTrace {
  readonly viewport: Place;
  /** The number of samples that are averaged for the pixel: 4, or 1 if the viewport is aliased. */
  readonly samples: number;
  readonly before: Bytes;
  /** In the order of blending. */
  readonly steps: readonly Step[];
  readonly after: Bytes;
}

/** One triangle, line or point at the pixel, in one pass. */
export interface Step {
  readonly model: Place;
  readonly primitive: 'triangle' | 'line' | 'point';
  /** Which of its mesh's triangles, lines or points, from 0. */
  readonly number: number;
  readonly side: 'front' | 'back';
  /** 'culled' is a side with no material. 'hidden' failed the depth test at every sample. 'masked' has a hole here. */
  readonly outcome: 'drawn' | 'hidden' | 'culled' | 'masked';
  readonly material?: Place;
  /** Which samples the primitive covers, and which of those passed the depth test. */
  readonly covered: readonly number[];
  readonly passed: readonly number[];
  /** The earlier steps that hid this primitive in the depth test, as indices into `steps`. */
  readonly hiddenBy: readonly number[];
  /** How the colour was made, if the outcome is 'drawn'. */
  readonly shading?: Shading;
}

/** How a step's colour is made and blended. */
export interface Shading {
  readonly vertices: readonly VertexTrace[];
  /** For a PhysicalMaterial. `brush` then has its base colour without the vertex colours, and `light` is the colour that a white base would give. */
  readonly physical?: PhysicalTrace;
  /** With `shading: 'pixel'`, how the pixel itself is lit, before any shadow. The vertices then have no light or colour. */
  readonly pixel?: Pick<VertexTrace, 'normal' | 'ambient' | 'lights' | 'color'>;
  /** With `castShadows`, each light that a shadow dims here, and the share of it that arrives, from 0 to 1. */
  readonly shadows?: readonly { readonly light: Place; readonly share: number }[];
  /** The vertices' colours, mixed by their weights, or the pixel's own light. Shadows have dimmed it. */
  readonly light: Bytes;
  readonly brush: Place & { readonly color: Bytes; readonly textureCoordinate?: readonly number[] };
  /** The vertex colours at the pixel, if the mesh has any. */
  readonly vertexColor?: Bytes;
  /** The material's Color, unless it is white. It has already filtered each light's contribution. */
  readonly materialColor?: Bytes;
  /** The material's AmbientColor, unless it is white. It has already filtered the ambient light. */
  readonly ambientColor?: Bytes;
  /** The light times the brush, times any vertex colour. */
  readonly source: Bytes;
  /** 'over' is source + beneath * (1 - source's alpha); 'add' is source + beneath. */
  readonly blend: 'over' | 'add';
  readonly writesDepth: boolean;
  /** The pixel's value after this step. */
  readonly after: Bytes;
}

/** A PhysicalMaterial's values at the pixel, after its maps, and where its light comes from. */
export interface PhysicalTrace {
  readonly baseColor: Bytes;
  /** These four are missing if the material is unlit. */
  readonly metallic?: number;
  readonly roughness?: number;
  /** The share of the environment's light that the occlusion map takes away. */
  readonly occlusion?: number;
  readonly exposure?: number;
  /** The RGB of the normal map, if there is one. */
  readonly normalTexel?: Bytes;
  /** The RGB that each source of light would give alone. Sources add up in linear light, so these bytes do not. */
  readonly sources: readonly { readonly source: string; readonly color: Bytes }[];
}

/** How one vertex of a step is lit. */
export interface VertexTrace {
  readonly index: number;
  /** The vertex's barycentric weight at the pixel's centre, which may lie just outside the triangle. */
  readonly weight: number;
  /** The unit normal in the mesh's own space, for a lit material. A back face is lit by its opposite. */
  readonly normal?: readonly number[];
  /** The triangles whose normals were averaged, unless the mesh gives this one. */
  readonly averagedFrom?: readonly number[];
  /** RGB from all the ambient lights together, for a diffuse material. */
  readonly ambient?: Bytes;
  readonly lights: readonly LightTrace[];
  /** The sum of the lights, limited to 255, with the material's alpha. For an unlit material, its colour. */
  readonly color: Bytes;
}

/** What one light does at one vertex. */
export interface LightTrace {
  readonly light: Place;
  /** The light's own RGB. */
  readonly color: Bytes;
  /** The cosine of the angle between the normal and the direction to the light. */
  readonly cosine: number;
  /** What range, attenuation and cone leave of a point or spot light that the vertex faces, from 0 to 1. */
  readonly strength?: number;
  /** The RGB that the light adds at this vertex. */
  readonly contribution: Bytes;
}
