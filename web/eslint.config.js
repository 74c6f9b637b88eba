import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

/** A layer imports only from those after it, and a feature from no other feature. */
const layers = ['app', 'features', 'ui', 'api', 'lib'];

const importRules = layers.slice(1).map((layer, index) => {
  const forbidden = layers.slice(0, layer === 'features' ? 2 : index + 1);
  const patterns = [{ regex: `^@/(${forbidden.join('|')})/`, message: 'Imports run one way.' }];
  return {
    files: [`src/${layer}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
});

export default defineConfig(
  { ignores: ['dist', 'src/api/schema.d.ts'] },
  js.configs.recommended,
  // `tsc` finds unknown names in these, and knows the globals.
  { files: ['client/*.js', 'docs/examples/**/*.{js,mjs}'], rules: { 'no-undef': 'off' } },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  importRules,
);
