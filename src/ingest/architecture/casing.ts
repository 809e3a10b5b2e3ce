// Paths are in lower case, so a feature's name takes its capitals from the project's docs, or else from its own symbols.
import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { addTo, largestFirst } from '../../platform/collections.ts';
import type { Feature } from './features.ts';
import { type Doc, proseOf } from './topics.ts';

/** By word in lower case, how often each way of writing it occurs. */
type Usage = Map<string, Map<string, number>>;

/** Enough to meet a feature's name, and few enough that a large project's symbols are not all read. */
const MOST_FILES = 20;
const LONGEST_ACRONYM = 5;
/** Not a part of a path, a file's name or an option. */
const PROSE_WORD = /(?<![\w/.@-])[A-Za-z][A-Za-z\d]+(?![\w/-]|\.\w)/g;
/** Camel case may write an acronym as any word, so only the capitals in a name tell anything. */
const CAPITALS = /[A-Z]{2,}(?![a-z])/g;

export async function withCasing(features: Feature[], docs: readonly Doc[], graph: GraphReader): Promise<Feature[]> {
  const inDocs = usageOf(docs.flatMap(([, text]) => wordsOfProse(text)));
  const named: Feature[] = [];
  for (const feature of features) {
    const paths = feature.files.slice(0, MOST_FILES).map(({ path }) => path);
    const symbols = await graph.find({ kinds: ['Class', 'Type', 'Function', 'Variable'], paths });
    named.push(feature.declared ? feature : { ...feature, name: cased(feature.name, inDocs, usageIn(symbols)) });
  }
  return named;
}

function cased(name: string, inDocs: Usage, inCode: Usage): string {
  const usual = (word: string): string => {
    const key = word.toLowerCase();
    return largestFirst(inDocs.get(key) ?? inCode.get(key) ?? new Map<string, number>())[0]?.[0] ?? word;
  };
  const parts = name.split(' ');
  // Only the docs can tell a name such as "WebSocket" from any class's.
  const joined = parts.join('');
  if (isCompound(usual(joined)) && (parts.length === 1 || inDocs.has(joined.toLowerCase()))) return usual(joined);
  const spelled = parts.map((word) => (isAcronym(word, usual(word)) ? word.toUpperCase() : word)).join(' ');
  return spelled.charAt(0).toUpperCase() + spelled.slice(1);
}

const isCompound = (word: string): boolean => /^[A-Z]/.test(word) && /[a-z][A-Z]|[A-Z]{2}[a-z]/.test(word);

function isAcronym(word: string, usual: string): boolean {
  return (word.length <= LONGEST_ACRONYM && usual === word.toUpperCase()) || /^[b-df-hj-np-tv-xz]{3}$/.test(word);
}

function wordsOfProse(text: string): string[] {
  return (
    proseOf(text)
      .replace(/`[^`\n]*`/g, ' ')
      .match(PROSE_WORD) ?? []
  );
}

function usageIn(symbols: readonly GraphNode[]): Usage {
  // A constant is in capitals whatever its words are.
  const names = symbols.flatMap(({ name }) => (/[a-z]/.test(name) ? [name, ...(name.match(CAPITALS) ?? [])] : []));
  return usageOf([...names, ...symbols.flatMap(({ doc }) => wordsOfProse(doc ?? ''))]);
}

function usageOf(words: readonly string[]): Usage {
  const usage: Usage = new Map();
  for (const word of words) {
    const forms = usage.get(word.toLowerCase()) ?? new Map<string, number>();
    usage.set(word.toLowerCase(), forms);
    // A capital at the start of a sentence or a name is no other way of writing a word.
    addTo(forms, /^[A-Z][a-z\d]+$/.test(word) ? word.toLowerCase() : word, 1);
  }
  return usage;
}
