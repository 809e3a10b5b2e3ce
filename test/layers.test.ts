// Imports point down the list of layers only, and no file imports itself by way of others.
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parseSync } from 'oxc-parser';
import { expect, test } from 'vitest';

const LAYERS = [
  ['index.ts', 'cli'],
  ['mcp', 'hooks', 'http', 'chat'],
  ['live', 'setup'],
  ['project'],
  ['questions', 'runners'],
  ['ingest'],
  ['resolve'],
  ['languages'],
  ['store'],
  ['graph'],
  ['platform'],
];

/** What a layer must not know, though it lies below. */
const UNKNOWN_TO = {
  questions: /^store\/(sqlite|falkordb)\//,
  resolve: /^(store\/|node:fs|languages\/(?!builder\/)\w+\/)/,
  languages: /^store\//,
};

const src = join(import.meta.dirname, '../src');

/** `running` has those that run as the file loads: not types, nor what is loaded on demand. */
function importsOf(file) {
  const text = readFileSync(join(src, file), 'utf8');
  const { staticImports, staticExports, dynamicImports } = parseSync(file, text).module;
  const target = (name) => (name.startsWith('.') ? posix.join(posix.dirname(file), name) : name);
  const statics = [
    ...staticImports.map(({ moduleRequest, entries }) => [
      moduleRequest,
      entries.length > 0 && entries.every((e) => e.isType),
    ]),
    ...staticExports.flatMap(({ entries }) => entries.map((entry) => [entry.moduleRequest, entry.isType])),
  ].filter(([request]) => request);
  const lazy = dynamicImports.map(({ moduleRequest: { start, end } }) => target(text.slice(start + 1, end - 1)));
  return {
    all: [...statics.map(([request]) => target(request.value)), ...lazy],
    running: statics.filter(([, isType]) => !isType).map(([request]) => target(request.value)),
  };
}

const files = readdirSync(src, { recursive: true })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts'));
const imports = new Map(files.map((file) => [file, importsOf(file)]));
const folderOf = (file) => file.split('/')[0];
const depthOf = (file) => LAYERS.findIndex((layer) => layer.includes(folderOf(file)));

test('every file is in a layer', () => {
  expect(files.filter((file) => depthOf(file) < 0)).toEqual([]);
});

test('imports point down', () => {
  const isWrong = (file, target) =>
    (imports.has(target) && depthOf(target) < depthOf(file)) || UNKNOWN_TO[folderOf(file)]?.test(target);
  const wrong = files.flatMap((file) =>
    imports.get(file).all.flatMap((target) => (isWrong(file, target) ? `${file} imports ${target}` : [])),
  );
  expect(wrong).toEqual([]);
});

test('no code imports itself', () => {
  const cycles = [];
  const done = new Set();
  function visit(file, trail) {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file].join(' > '));
    else if (!done.has(file)) for (const target of imports.get(file)?.running ?? []) visit(target, [...trail, file]);
    done.add(file);
  }
  for (const file of files) visit(file, []);
  expect(cycles).toEqual([]);
});
