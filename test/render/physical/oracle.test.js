import { readdirSync } from 'node:fs';
import { describe } from 'vitest';
import { testReferences } from './oracle.js';

const names = readdirSync('test/render/physical/references').map((file) => file.replace('.png', ''));

describe('glTF files on the CPU', () => testReferences('cpu', names));
