// What the words of a question in a chat stand for in this graph.
import { basename } from 'node:path';
import * as z from 'zod/mini';
import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { summaryOf } from '../history/past.ts';
import { defineQuestion } from '../question.ts';
import { findSubject } from '../subject.ts';
import { Places } from './places.ts';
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
  /** When nothing is named: the files, folders or methods whose names are most like the topic, best first. */
  alike?: string[];
}

const MOST_TERMS = 12;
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
    const places = new Places(files, tracked);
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
      const place = isPlace && term.after !== 'of' && !isFiller(term) ? places.named(term.text, within) : undefined;
      // A clone's own name may also be a class's, as `Hono` is in hono.
      const isRepository =
        scope === '' ? isPlace || scopes.has(term.text) : scope !== undefined && within === undefined;
      if (isRepository) within = scope || within;
      else if (place) within = place;
      else terms.unshift(term);
    }
    return { within, ...(await subjectIn(graph, places, terms, within)) };
  },

  render: (found) => JSON.stringify(found),
});

async function subjectIn(graph: GraphReader, places: Places, terms: Term[], within?: string): Promise<Meaning> {
  const content = terms.filter((term) => !isFiller(term)).slice(0, MOST_TERMS);
  const topic = content.map(({ text }) => text).join(' ') || undefined;
  const lookUp = async (symbol: string): Promise<GraphNode | undefined> =>
    (await findSubject(graph, { symbol, file: within })).find(({ kind }) => kind !== 'Module' && kind !== 'Feature');
  let minor: Meaning | undefined;
  for (const name of possibleNames(terms, content)) {
    const node = await lookUp(name);
    const found = { name, path: node?.path || undefined, topic };
    // Plain words mean the product's own code before a variable, or something in a test.
    const isMinor = node && isAside(node) && !content.some(({ text, isCode }) => isCode && text === name);
    // A folder gives its files, while namesakes are passed on by name, to be answered apart.
    const isFolder = node?.kind === 'File' && node.name !== name;
    if (node && !isMinor && !isFolder) return found;
    const place = places.named(name, within);
    if (place) return { name: place, path: place, topic };
    minor ??= node && found;
  }
  const spelled = topic && places.spelledBy(topic, within);
  if (spelled) return { name: spelled, path: spelled, topic };
  if (minor || topic === undefined) return minor ?? {};
  const unknown = content.find(({ text, isCode }) => isCode && (content.length === 1 || /[_./#]/.test(text)));
  if (!unknown) return { topic, alike: places.alike(topic, within) };
  // In `ctx.invoke`, the first part is a variable at the place of the call.
  const member = /^[a-z]\w*\.(\w+)(?:\(\))?$/.exec(unknown.text)?.[1];
  const methods = member ? await findSubject(graph, { symbol: member, file: within }) : [];
  const alike = methods.filter(({ role, props }) => !role && props?.member).map(({ qualname }) => qualname);
  // The question that gets a misspelt name offers the nearest ones.
  return alike.length > 0 ? { topic: unknown.text, alike } : { name: unknown.text, topic };
}

const isAside = ({ role, kind }: GraphNode): boolean => role !== undefined || kind === 'Variable';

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
  return [parts.join('.'), lower.join('_'), camel, capitalised.join('')];
}
