// Bundles the program into dist/: `cli.js` starts `bundle.js`, in which each module runs when it is first imported.
import { createHash } from 'node:crypto';
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build } from 'esbuild';
import { writeDeclarations } from './declarations.mjs';
import { copyGrammars } from './grammars.mjs';
import { writeLicences } from './licences.mjs';
import { buildPages } from './pages.mjs';

process.chdir(`${import.meta.dirname}/..`);
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

function hashOf(files) {
  const hash = createHash('sha1');
  for (const file of files) hash.update(readFileSync(file));
  return JSON.stringify(hash.digest('hex').slice(0, 12));
}

/** All the code that decides what an index holds. */
const indexSources = ['graph', 'ingest', 'languages', 'resolve', 'store'].flatMap((layer) =>
  readdirSync(`src/${layer}`, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => `src/${layer}/${name}`)
    .sort(),
);

// CommonJS, because Node starts it sooner than a module, and can keep its compiled code.
const common = {
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  // Only packages with native code are installed beside the bundle.
  external: Object.keys(dependencies),
  // Its module form declares a `require` of its own, which would hide Node's.
  alias: { 'web-tree-sitter': createRequire(import.meta.url).resolve('web-tree-sitter') },
  supported: { 'dynamic-import': false },
  // Names stay, so that a stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 160,
  legalComments: 'none',
  metafile: true,
  define: {
    'import.meta.url': 'bundleUrl',
    CODELORE_INDEX_BUILD: hashOf(['package.json', ...indexSources]),
  },
};
const prelude = `'use strict'; const bundleUrl = require('node:url').pathToFileURL(__filename).href;`;

/** The AI SDK is as large as all the rest, and only a chat with a model needs it. */
const modelApart = {
  name: 'model apart',
  setup: ({ onResolve }) => onResolve({ filter: /model\/loop\.ts$/ }, () => ({ path: './model.js', external: true })),
};

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
const bundles = await Promise.all([
  build({
    ...common,
    entryPoints: ['src/cli/main.ts'],
    plugins: [modelApart],
    outfile: 'dist/bundle.js',
    banner: { js: `(function (require, __filename, __dirname) { ${prelude}` },
    footer: { js: '})' },
  }),
  build({ ...common, entryPoints: ['src/index.ts'], outfile: 'dist/library.js', banner: { js: prelude } }),
  build({ ...common, entryPoints: ['src/chat/model/loop.ts'], outfile: 'dist/model.js', minify: true }),
  buildPages('dist/web'),
]);
// One character beyond ASCII, as in a regular expression, would double the memory and the time that the text takes to load.
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
writeFileSync('dist/bundle.js', readFileSync('dist/bundle.js', 'utf8').replace(/[\u0080-\uffff]/g, escaped));
await writeDeclarations('dist/library.js', 'dist/library.d.ts');
await build({
  ...common,
  entryPoints: ['src/cli/start.ts'],
  outfile: 'dist/cli.js',
  banner: { js: '#!/usr/bin/env node' },
  define: { CODELORE_BUNDLE_HASH: hashOf(['dist/bundle.js']) },
});
chmodSync('dist/cli.js', 0o755);
cpSync('src/ingest/coverage/probes', 'dist/probes', { recursive: true });

const inputs = [...new Set(bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs)))];
const grammars = copyGrammars(
  'dist',
  inputs.filter((file) => file.startsWith('src/')),
);
writeLicences('dist/LICENSES.txt', [...inputs, ...grammars]);
