import react from '@astrojs/react';
import { defineConfig } from 'astro/config';

export default defineConfig({
  integrations: [react()],
  // Vite's development server would move the package's script away from its .wasm.
  vite: { optimizeDeps: { exclude: ['quarry-scene'] } },
});
