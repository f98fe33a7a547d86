import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default typescript.config(
  { ignores: ['build*/', 'dist/', 'out/', '**/.next/', '**/.astro/', 'examples/*/{dist,out}/'] },
  js.configs.recommended,
  {
    // Scripts hand functions to the browser, so they see its globals too.
    files: ['**/*.{mjs,js}'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  { files: ['**/*.{ts,tsx}'], extends: [typescript.configs.strict] },
  { rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-var': 'error' } },
);
