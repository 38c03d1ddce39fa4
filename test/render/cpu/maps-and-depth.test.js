import { cpuBackend } from '../../../src/node/cpu-backend.js';
import { testMapsAndDepth } from '../maps-and-depth.js';

testMapsAndDepth(cpuBackend(1));
