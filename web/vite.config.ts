import react from '@vitejs/plugin-react';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

// The Host header is kept, because the server refuses cookie writes from another origin.
const server = {
  target: process.env.THEMEKEEP_URL ?? 'http://127.0.0.1:8080',
  changeOrigin: false,
};

export default defineConfig({
  plugins: [react()],
  resolve: { alias: { '@': fileURLToPath(new URL('src', import.meta.url)) } },
  // The server puts a fresh nonce in its place with every page.
  html: { cspNonce: 'CSP_NONCE' },
  build: {
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1500,
    // Fetched beside the main chunk, and not on demand: the JSON view must open with no server.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [{ name: 'codemirror', test: /node_modules.@?(codemirror|lezer)/ }],
        },
      },
    },
  },
  server: {
    proxy: {
      '/api': server,
      '/themes': server,
      '/files': server,
      '/looks': server,
      '/previews': server,
    },
  },
});
