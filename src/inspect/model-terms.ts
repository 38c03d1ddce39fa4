/** What a model file's format calls the things that give a surface its colour. */
export interface ModelTerms {
  readonly color: string;
  readonly opacity: string;
  readonly texture: string;
  readonly vertexColors: string;
  readonly normals: string;
  readonly coordinates: string;
  /** How to make both sides of a surface show, as an instruction. */
  readonly twoSided: string;
}

const GENERAL: ModelTerms = {
  color: "the material's diffuse colour",
  opacity: "the material's transparency",
  texture: "the material's texture",
  vertexColors: 'the colours of the faces or vertices',
  normals: 'the normals',
  coordinates: 'the texture coordinates',
  twoSided: 'make the material two-sided',
};

const GLTF: ModelTerms = {
  color: 'baseColorFactor',
  opacity: 'the alpha of baseColorFactor, with alphaMode,',
  texture: 'baseColorTexture',
  vertexColors: 'COLOR_0',
  normals: 'the NORMAL attribute',
  coordinates: 'TEXCOORD_0',
  twoSided: 'set "doubleSided": true in the material',
};

const TERMS: Partial<Record<string, Partial<ModelTerms>>> = {
  gltf: GLTF,
  glb: GLTF,
  obj: {
    color: 'Kd in the MTL file',
    opacity: 'd or Tr in the MTL file',
    texture: 'the map_Kd image',
    vertexColors: 'the last numbers of the v lines',
    normals: 'the vn lines',
    coordinates: 'the vt lines',
  },
  ply: {
    texture: 'the TextureFile image',
    vertexColors: 'the red, green, blue and alpha properties',
    normals: 'the nx, ny and nz properties',
  },
  stl: {
    color: 'COLOR= in the header',
    opacity: 'the alpha of COLOR= in the header',
    vertexColors: "the facets' colours",
  },
};

/** The terms of a format, given by its extension. */
export function termsOf(format: string): ModelTerms {
  return { ...GENERAL, ...TERMS[format] };
}
