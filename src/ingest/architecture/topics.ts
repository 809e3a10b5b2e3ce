// The subjects that a project's paths and docs name, such as "color picker" or "jwt".
import { splitWord, words } from '../../graph/text/terms.ts';
import { CONTAINERS } from './modules.ts';

/** Words for the shape of code rather than its subject, in the singular. */
const SHAPE_WORDS: ReadonlySet<string> = new Set(
  `action adapter api example app base button class common component config constant container content context controller core
  data default definition dialog element entry error exception extra factory field file function get global handler helper
  hook icon impl implementation index info init interface internal item list main manager method middleware misc mod model
  module new object option package plugin provider root service set setup shared simple state support test toggle tool
  type typing use util utility value view wrapper a an and as at by for from in is of on or the to with`.split(/\s+/),
);

const LONGEST_PHRASE = 3;
const SPLIT_NUMERONYM = /\b([a-z]\d+) ([a-z])\b/g;

function singular(word: string): string {
  if (word.length < 4 || /(ss|us|is|os)$/.test(word)) return word;
  return word.replace(/ies$/, 'y').replace(/(?<=x|ch|sh|ss)es$|s$/, '');
}

/** The words in a text and its identifiers, in lower case. `i18n` and `k8s` are one word each. */
export function partsOf(text: string): string[] {
  return words(text).flatMap((word) =>
    /\d[a-z]/.test(word) ? splitWord(word).join(' ').replace(SPLIT_NUMERONYM, '$1$2').split(' ') : splitWord(word),
  );
}

export interface Phrase {
  /** The same for `RegExpRouter`, `reg-exp-routers` and "regexp router". */
  key: string;
  words: string[];
  /** True when it is all that its name says. */
  isWhole: boolean;
}

const isShape = (word: string | undefined): boolean =>
  word === undefined || word.length < 2 || /^\d/.test(word) || SHAPE_WORDS.has(singular(word));

/** Every run of a few words in a name or heading that starts and ends on a telling word. */
export function phrasesIn(text: string): Phrase[] {
  const all = partsOf(text);
  const first = all.findIndex((word) => !isShape(word));
  const last = all.findLastIndex((word) => !isShape(word));
  const phrases: Phrase[] = [];
  for (let from = Math.max(first, 0); from <= last; from++) {
    for (let to = from; to <= last && to < from + LONGEST_PHRASE; to++) {
      if (isShape(all[from]) || isShape(all[to])) continue;
      const run = all.slice(from, to + 1);
      phrases.push({ key: run.map(singular).join(''), words: run, isWhole: from === first && to === last });
    }
  }
  return phrases;
}

/** The folder names and the file's stem, outermost first. */
export function namesInPath(path: string): string[] {
  return path
    .replace(/(\.d)?\.\w+$/, '')
    .split('/')
    .map((name) => (CONTAINERS.has(name) ? '' : name));
}

export type Doc = [path: string, text: string];

export interface Mention {
  /** The docs that have it in a heading or their own name. */
  headedIn: string[];
  count: number;
}

export const isDoc = (path: string): boolean =>
  /\.(mdx?|rst|adoc)$/i.test(path) &&
  !/(^|\/)(\.|change|history|news|releases?|licen[cs]e|code.of.conduct)/i.test(path);

/** What the docs say of the phrases that have these keys. */
export function mentionsOf(keys: ReadonlySet<string>, docs: readonly Doc[]): Map<string, Mention> {
  const mentions = new Map<string, Mention>();
  for (const [path, text] of docs) {
    const lines = [`# ${namesInPath(path).at(-1)}`, ...proseOf(text).split(/\r?\n/)];
    for (const [at, line] of lines.entries()) {
      const isHeading = /^#{1,3} /.test(line) || /^([=~-])\1{2,}\s*$/.test(lines[at + 1] ?? '');
      for (const { key } of phrasesIn(line).filter((phrase) => keys.has(phrase.key))) {
        const mention = mentions.get(key) ?? { headedIn: [], count: 0 };
        mentions.set(key, mention);
        mention.count++;
        if (isHeading && !mention.headedIn.includes(path)) mention.headedIn.push(path);
      }
    }
  }
  return mentions;
}

export function proseOf(text: string): string {
  return text.replace(/^```[\s\S]*?^```|\]\([^()\n]*\)|https?:\S+/gm, ' ');
}
