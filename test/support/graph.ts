import { posix } from 'node:path';
import { languageOf, languages } from '../../src/languages/registry.ts';
import { Resolver } from '../../src/resolve/resolver.ts';

/** Extracts a project that is given as text by path, and offers it to the resolver. */
export async function workspaceOf(files) {
  const paths = Object.keys(files).sort();
  const extractions = new Map();
  const semantics = new Map();
  for (const path of paths) {
    const language = languageOf(path);
    if (!language) continue;
    const extractor = await language.loadExtractor();
    if (!semantics.has(language.name)) {
      semantics.set(language.name, await language.loadSemantics());
      for (const [outline, text] of Object.entries(extractor.library))
        extractions.set(outline, extractor.extract(outline, text));
    }
    extractions.set(path, extractor.extract(path, files[path]));
  }
  const sources = paths.filter((path) => extractions.has(path));
  const manifests = paths.filter((path) => languages.some((language) => language.isManifest(path)));
  const facts = [...extractions.keys()].sort().map((path) => extractions.get(path).facts);
  const workspace = {
    facts: (path) => extractions.get(path)?.facts,
    has: (path) => extractions.has(path) || manifests.includes(path),
    hasFolder: (folder) => sources.some((path) => path.startsWith(`${folder}/`)),
    manifest: (path) => (manifests.includes(path) ? files[path] : undefined),
    manifestsNamed: (name) => manifests.filter((path) => posix.basename(path) === name),
    publishers: (namespace, key) =>
      facts.filter(({ published }) => Object.hasOwn(published[namespace] ?? {}, key)).map(({ path }) => path),
    semantics: (language) => semantics.get(language),
  };
  return { workspace, sources, nodes: sources.flatMap((path) => extractions.get(path).nodes) };
}

/**
 * The graph of a tiny project, with no disk or store.
 * `targets('a.py::main')` gives the sorted ids that it calls, guesses aside; a second argument picks another kind.
 */
export async function graphOf(files) {
  const { workspace, sources, nodes } = await workspaceOf(files);
  const resolver = new Resolver(workspace);
  const edges = sources.flatMap((path) => resolver.resolveFile(path).edges);
  const targets = (from, kind = 'CALLS') =>
    edges
      .filter((edge) => edge.from === from && edge.kind === kind && edge.confidence !== 'guess')
      .map((edge) => edge.to)
      .sort();
  return { nodes, edges, targets, node: (id) => nodes.find((node) => node.id === id) };
}
