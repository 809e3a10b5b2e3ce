import { build } from 'esbuild';

/** Bundles web/ into one flat folder. The chat is a chunk that loads with its page. */
export function buildPages(outdir) {
  return build({
    entryPoints: {
      index: 'web/index.html',
      icon: 'web/icon.svg',
      app: 'web/main.tsx',
      style: 'web/style.css',
      'layout-worker': 'web/graph/layout-worker.ts',
    },
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
    loader: { '.html': 'copy', '.svg': 'copy', '.woff2': 'file' },
    legalComments: 'none',
    metafile: true,
  });
}
