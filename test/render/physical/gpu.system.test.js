import '../gpu/swiftshader.js';
import { describe } from 'vitest';
import { testReferences } from './oracle.js';
import { testShading } from './shading.js';

describe('physically based shading on the GPU', () => testShading('gpu'));
// A software GPU takes seconds to compile each kind of material, so only two files are drawn.
describe('glTF files on the GPU', () => testReferences('gpu', ['normal-map-mirrored', 'punctual-lights']));
