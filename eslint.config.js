import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import globals from 'globals';
import typescript from 'typescript-eslint';

// A folder imports only folders listed before it; see docs/architecture.md.
const FOLDERS = [
  'diagnostics',
  'math',
  'scales',
  'properties',
  'mesh',
  'paint',
  'scene',
  'animation',
  'render',
  'ui',
  'helix',
  'figures',
  'effects',
  'xaml',
  'studio',
  'pipeline',
  'formats',
  'inspect',
  'geo',
  'web',
  'node',
  'cli',
];
const PLATFORM_FOLDERS = ['node', 'cli'];
const KERNEL = 'src/**/kernel/**';

function importDirection(folder, position) {
  const later = FOLDERS.slice(position + 1);
  const forbidden = [];
  if (later.length) forbidden.push(`^(\\.\\.\\/)+(${later.join('|')})\\/`);
  if (!PLATFORM_FOLDERS.includes(folder)) forbidden.push('^node:');
  return {
    files: [`src/${folder}/**`],
    rules: {
      'no-restricted-syntax': [
        'error',
        ...forbidden.map((pattern) => ({
          selector: `:matches(ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration)[source.value=/${pattern}/]`,
          message: `${folder}/ may import only the folders before it, and platform modules only from ${PLATFORM_FOLDERS.join('/ and ')}/.`,
        })),
        { selector: 'PrivateIdentifier', message: 'Use `private` for private members.' },
      ],
    },
  };
}

export default defineConfig(
  { ignores: ['dist', 'build', 'bench/output', 'test/output', 'src/**/compiled.js'] },
  js.configs.recommended,
  { files: ['**/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: [KERNEL + '/*.ts'],
    extends: [typescript.configs.recommended],
    // AssemblyScript has 64-bit integers.
    rules: { 'no-loss-of-precision': 'off' },
  },
  {
    files: ['src/**/*.ts', 'playground/**/*.ts'],
    ignores: [KERNEL],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      // declareClass gives instances an intersection type, in which this rule cannot find their class.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      // Setters take shorthands, through a type parameter that this rule cannot relate to the getter's.
      '@typescript-eslint/related-getter-setter-pairs': 'off',
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  {
    files: ['src/**/*.ts', 'playground/**/*.ts'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/resolver-next': [
        createNodeResolver({ extensions: ['.ts'], extensionAlias: { '.js': ['.ts'] } }),
      ],
    },
    rules: {
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-duplicates': ['error', { 'prefer-inline': true }],
      // Without this, an import of types alone could still load its module and hide a circle.
      '@typescript-eslint/no-import-type-side-effects': 'error',
    },
  },
  FOLDERS.map(importDirection),
);
