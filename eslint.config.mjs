import js from '@eslint/js';
import globals from 'globals';
import ts from 'typescript-eslint';

/** The layers of the ArkUI runtime, lowest first, each as its folders. A file may use only its own and lower ones. */
const LAYERS = [
  ['host'],
  ['core'],
  ['visual', 'controls', 'input', 'animation'],
  ['navigation', 'overlay', 'advanced'],
  ['system', 'libraries', 'compiled'],
];

/** Forbids any path into a higher layer, be it imported, imported as a type or loaded on first use. */
const layers = LAYERS.slice(0, -1).map((folders, index) => {
  const higher = LAYERS.slice(index + 1).flat();
  const path = String.raw`/^((\.\.\x2f)+(${higher.join('|')})\x2f|(${higher.join('|')})\x2f.*\.ts$)/`;
  const message = `This layer lies below ${higher.join(', ')}. See arkui/README.md.`;
  return {
    files: folders.map((folder) => `arkui/runtime/${folder}/**/*.ts`),
    rules: { 'no-restricted-syntax': ['error', { selector: `Literal[value=${path}]`, message }] },
  };
});

export default [
  { ignores: ['target/', 'hapscope-run*/', '.venv/'] },
  js.configs.recommended,
  ...ts.configs.recommended,
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }] } },
  { files: ['{reporter,recorder}/**/*.js'], languageOptions: { globals: globals.browser } },
  { files: ['**/*.{mjs,cjs}'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  ...layers,
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
];
