// What the words of a question in a chat stand for in this graph.
import { basename } from 'node:path';
import * as z from 'zod/mini';
import { foldersAround } from '../../graph/history.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { splitWord, words } from '../../graph/text/terms.ts';
import { addTo } from '../../platform/collections.ts';
import { summaryOf } from '../history/past.ts';
import { defineQuestion } from '../question.ts';
import { findSubject, isWithin } from '../subject.ts';
import { isFiller, type Term, termsOf } from './terms.ts';

/** A phrase that stands for nothing, such as "it", has none of these. */
export interface Meaning {
  /** What is named outright, as a question's `symbol` takes it. */
  name?: string;
  /** The file or folder that `name` is, or is in. */
  path?: string;
  /** The file, folder or repository that the phrase keeps to. */
  within?: string;
  /** The words that carry meaning. */
  topic?: string;
  /** When nothing is named: the files and folders whose names are most like the topic, best first. */
  alike?: string[];
}

const MOST_TERMS = 12;
const MOST_ALIKE = 4;
const PLACE_WORDS = /^(in|under|within|inside|from|of|across)$/;

export const meaning = defineQuestion({
  name: 'meaning',
  summary: 'What a phrase stands for',
  example: 'the signer module',
  hasOwnNotes: true,
  input: z.object({ query: z.string() }),

  async ask({ query }, { graph, root }): Promise<Meaning> {
    const { repositories, files: tracked } = await summaryOf(graph);
    const files = await graph.find({ kinds: ['File'] });
    const paths = new Paths(files, tracked);
    const scopes = new Map(repositories.map(({ name, scope }) => [basename(name).toLowerCase(), scope.slice(0, -1)]));
    if (root) scopes.set(basename(root).toLowerCase(), '');

    let within: string | undefined;
    const terms: Term[] = [];
    // From the end, since "lib in browser" is found by way of "browser".
    for (const term of termsOf(query)
      .slice(0, 3 * MOST_TERMS)
      .toReversed()) {
      const isPlace = PLACE_WORDS.test(term.after);
      const scope = term.isQuoted ? undefined : scopes.get(term.text.toLowerCase());
      const place = isPlace && term.after !== 'of' && !isFiller(term) ? paths.named(term.text, within) : undefined;
      if (scope !== undefined && (isPlace || scope !== '' || scopes.has(term.text))) within ??= scope || undefined;
      else if (place) within = place;
      else terms.unshift(term);
    }
    return { within, ...(await subjectIn(graph, paths, terms, within)) };
  },

  render: (found) => JSON.stringify(found),
});

async function subjectIn(graph: GraphReader, paths: Paths, terms: Term[], within?: string): Promise<Meaning> {
  const content = terms.filter((term) => !isFiller(term)).slice(0, MOST_TERMS);
  const topic = content.map(({ text }) => text).join(' ') || undefined;
  for (const name of possibleNames(terms, content)) {
    const found = await findSubject(graph, { symbol: name, file: within });
    const node = found.find(({ kind }) => kind !== 'Module' && kind !== 'Feature');
    const place = paths.named(name, within);
    // A plain word means the product's folder or file of that name, before a variable or something in a test.
    const isMinor = node && (node.role !== undefined || node.kind === 'Variable') && /^[a-z]+$/.test(name);
    if (node?.qualname && !(isMinor && place)) return { name, path: node.path, topic };
    // Namesakes are answered apart, so a name that several files have is passed on as it is.
    if (node?.kind === 'File' && node.name === name) return { name, path: node.path, topic };
    if (place) return { name: place, path: place, topic };
    if (node) return { name, path: node.path || undefined, topic };
  }
  // The question that gets a misspelt name offers the nearest ones.
  const unknown = content.find(({ text, isCode }) => isCode && (content.length === 1 || /[_./#]/.test(text)));
  if (unknown) return { name: unknown.text, topic };
  return { topic, alike: topic === undefined ? undefined : paths.alike(topic, within) };
}

/** Names written as code, then the words joined as code would join them. */
function possibleNames(terms: readonly Term[], content: readonly Term[]): string[] {
  const nouns = terms.filter((term) => content.includes(term) || term.kind === 'generic');
  const joined = content.length === 0 ? [] : [nouns.slice(nouns.indexOf(content[0] as Term)), content];
  // In "who calls get", a word that is usually filler is all that there is.
  const plain = content.length > 0 ? [] : terms.filter((term) => term.kind === 'plain' || terms.length === 1);
  const names = [
    ...content.filter(({ isCode }) => isCode).map(({ text }) => text),
    ...joined.flatMap((each) => spellings(each.map(({ text }) => text))),
    ...plain.filter(({ kind }) => kind !== 'grammar').map(({ text }) => text),
  ];
  return [...new Set(names)];
}

function spellings(parts: readonly string[]): string[] {
  const capitalised = parts.map((part) => part.charAt(0).toUpperCase() + part.slice(1));
  const lower = parts.map((part) => part.toLowerCase());
  const camel = lower[0] + capitalised.slice(1).join('');
  return [parts.join('.'), lower.join('_'), camel, capitalised.join(''), lower.join('-')];
}

const partsOf = (text: string): string[] =>
  words(text)
    .flatMap(splitWord)
    .map((part) => part.replace(/(?<=\w{3})s$/, ''));
const withoutEnding = (path: string): string => path.replace(/(?<=[^/])\.\w+$/, '');
/** Folders are often named by a word's start, as `auth` is. */
const isShortFor = (part: string, word: string): boolean => part === word || (part.length > 3 && word.startsWith(part));

/** Every file and folder, with how many of the product's own source files it holds. */
class Paths {
  private readonly sizes = new Map<string, number>();

  constructor(files: readonly GraphNode[], tracked: readonly string[]) {
    const own = new Set(files.filter(({ role, props }) => !role && props?.language).map(({ path }) => path));
    for (const path of new Set([...files.map((file) => file.path), ...tracked]))
      for (const place of [...foldersAround(path).slice(1), path]) addTo(this.sizes, place, Number(own.has(path)));
  }

  private largestFirst(test: (path: string) => boolean, within?: string): string[] {
    const found = [...this.sizes].filter(([path]) => isWithin(path, within) && test(path));
    return found.sort((a, b) => b[1] - a[1] || a[0].length - b[0].length).map(([path]) => path);
  }

  /** The one that ends in `text`, or that does but for its ending, as `core` names `src/core.py`. */
  named(text: string, within?: string): string | undefined {
    const wanted = text.replace(/^\.\/|\/+$/g, '');
    if (!within && this.sizes.has(wanted)) return wanted;
    const endsSo = (path: string): boolean => `/${path}`.toLowerCase().endsWith(`/${wanted.toLowerCase()}`);
    const isCode = (path: string): boolean => this.sizes.get(path) !== 0;
    return this.largestFirst((path) => endsSo(path) || (isCode(path) && endsSo(withoutEnding(path))), within)[0];
  }

  /** Those whose own name has one of the words, and whose path has all of them. */
  alike(topic: string, within?: string): string[] {
    const asked = partsOf(topic);
    const has = (text: string, word: string): boolean => partsOf(text).some((part) => isShortFor(part, word));
    const isAlike = (path: string): boolean =>
      this.sizes.get(path) !== 0 &&
      asked.some((word) => has(basename(withoutEnding(path)), word)) &&
      asked.every((word) => has(path, word));
    const found = this.largestFirst(isAlike, within);
    return found.filter((path) => !found.some((outer) => path.startsWith(`${outer}/`))).slice(0, MOST_ALIKE);
  }
}
