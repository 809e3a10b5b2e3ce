// Reads a question or a report: which words matter how much, and what it names outright.
import type { Role } from '../../graph/model.ts';
import { type Term, words, wordTerms } from '../../graph/text/terms.ts';
import { isStopWord } from './stop-words.ts';
import { withBaseForm } from './verbs.ts';

export interface QueryTerm {
  term: Term;
  /** As the text first spells it. */
  word: string;
  /** Between 0 and 1. */
  weight: number;
  inTitle: boolean;
  /** True for the whole of an identifier whose parts are terms too. */
  isCompound: boolean;
}

/** An identifier, or several joined by dots. */
export interface Mention {
  parts: string[];
  weight: number;
  /** False for a plain word, which may only happen to be a symbol's name. */
  isCode: boolean;
}

export interface Query {
  lines: string[];
  terms: QueryTerm[];
  mentions: Mention[];
  /** True for a form of question that small talk does not take, such as "how is … done". */
  isAboutCode: boolean;
  /** Code that is not the product's own, where the title asks for it. */
  wanted?: Role;
}

type Zone = 'title' | 'prose' | 'code' | 'frame';

/** What one occurrence of a word counts for, by where it stands. */
const ZONE_WEIGHTS: Record<Zone, number> = { title: 3, prose: 1, code: 0.7, frame: 0.3 };
/** `key` within `derive_key`, beside the whole identifier. */
const PART_WEIGHT = 0.5;
/** The total at which a term has half of its greatest weight. */
const HALF_WEIGHT = 6;
/** A report repeats what matters, but a question says it once. */
const TOPIC_HALF_WEIGHT = 1.5;
/** Reports come to the point early, so a word counts half after this many characters. */
const HALF_DISTANCE = 1_000;
const PLAIN_MENTION = 0.3;

const HEAD = 12_000;
/** A pasted log ends with its error, and a long prompt often with its request. */
const TAIL = 4_000;
const LONGEST_TITLE = 300;
const MOST_TERMS = 120;
const MOST_MENTIONS = 40;

/** Long lines are wrapped between words, which bounds the work of the patterns that read them. */
const WRAPPED = /.{1,1000}(?: |$)|.{1000}/g;
const HTML_COMMENT = /<!--(?:(?!<!--)[\s\S])*?-->/g;
const URL = /\bhttps?:\/\/[^\s)>\]]+/g;
const FENCE = /^\s*(?:```(?!.*```)|~~~)/;
const CODE_LINE = /^(?: {4}|\t|\s*(?:>>|\.\.\. |\$ |In \[\d*\]|Out\[))/;
const FRAME_LINE = /^\s+(?:File "|at )/;
/** The headings and blanks of a report's form. */
const FORM_LINE = /^\s*(?:#{1,6} .{0,40}|\*\*[^*]{0,40}\*\*:?|_No response_|<img .*)$/;
/** What the reporter has installed: `- OS: Linux`, `Python version: 3.9` or a row of a package list. */
const SETUP_LINE =
  /^[\s*-]*(?:(?:[\w.]+ ){0,2}(?:os|platform|versions?|extensions|tools)\**:.{0,60}|(?:[\w.-]+[\s=@:]+){0,2}v?\d+\.\d+\.\d\S*)\s*$/i;
const DOTTED_NAME = /[A-Za-z_$][\w$]*(?:(?:\.|::|#)[A-Za-z_$][\w$]*)*/g;
/** An acronym, such as JSON, is a plain word. */
const CODE_SPELLING = /[_.:#]|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}/;
/** A question about the code, or a few words alone. */
const TOPIC = /^(?:how|where|what|which|explain|show|find|describe)\b|^\S+(?: \S+){0,2}$/i;
const ABOUT_CODE = /^(?:how|where) (?:is|are|does|do) (?!(?:i|you|we|it|that|this|things)\b)/i;

/** The mere word is not enough: in a test runner, every report is about tests. */
const REQUESTS: readonly [Role, RegExp][] = [
  [
    'test',
    /^(?:(?:which|what|where|find|show|list|add|write|fix)\b(?: \w+){0,3} tests?\b|tests? (?:for|of|that)\b)|\bis .+ tested\b/i,
  ],
  ['example', /^(?:\w+ ){0,3}(?:examples?|demos?) (?:for|of|that|with|using)\b/i],
  ['generated', /\b(?:in|find|show) the generated\b/i],
  ['vendored', /\b(?:vendored|third.party code)\b/i],
];

export function parseQuery(text: string): Query {
  const lines = linesOf(text);
  const terms = new Map<Term, QueryTerm>();
  const mentions = new Map<string, Mention>();
  let distance = 0;
  for (const [line, zone] of zoned(lines)) {
    addTerms(terms, line, zone, ZONE_WEIGHTS[zone] / (1 + distance / HALF_DISTANCE));
    distance += line.length;
    if (zone !== 'frame') addMentions(mentions, line, zone);
  }
  const isTopic = lines.filter(Boolean).length === 1 && TOPIC.test(lines[0] ?? '');
  for (const entry of terms.values()) entry.weight /= entry.weight + (isTopic ? TOPIC_HALF_WEIGHT : HALF_WEIGHT);
  return {
    lines,
    terms: heaviest(terms.values(), MOST_TERMS),
    mentions: heaviest(mentions.values(), MOST_MENTIONS),
    isAboutCode: isTopic && ABOUT_CODE.test(lines[0] ?? ''),
    wanted: REQUESTS.find(([, pattern]) => pattern.test(lines[0] ?? ''))?.[0],
  };
}

/** The first line is the title. */
function linesOf(text: string): string[] {
  const kept = text.length > HEAD + TAIL ? `${text.slice(0, HEAD)}\n${text.slice(-TAIL)}` : text;
  const [first = '', ...rest] = kept.replace(HTML_COMMENT, '').trim().split(/\r?\n/);
  const titleEnd = first.length > LONGEST_TITLE ? first.lastIndexOf(' ', LONGEST_TITLE) + 1 : first.length;
  return [first.slice(0, titleEnd), ...[first.slice(titleEnd), ...rest].flatMap((line) => line.match(WRAPPED) ?? '')];
}

function* zoned(lines: readonly string[]): Generator<[line: string, zone: Zone]> {
  let fenced = false;
  for (const [index, written] of lines.entries()) {
    const line = written.replace(URL, ' ');
    if (FENCE.test(line)) fenced = !fenced;
    else if (index === 0) yield [line, 'title'];
    else if (SETUP_LINE.test(line)) continue;
    else if (FRAME_LINE.test(line)) yield [line, 'frame'];
    else if (fenced || CODE_LINE.test(line)) yield [line, 'code'];
    else if (!FORM_LINE.test(line.trimEnd())) yield [line, 'prose'];
  }
}

function addTerms(terms: Map<Term, QueryTerm>, line: string, zone: Zone, weight: number): void {
  const all = words(line).flatMap((word) => (zone === 'title' ? withBaseForm(word) : word));
  // Asked alone, even `get` is the subject.
  for (const word of zone === 'title' && all.length === 1 ? all : all.filter((each) => !isStopWord(each))) {
    const found = wordTerms(word);
    for (const [index, term] of found.entries()) {
      const isCompound = index === 0 && found.length > 1;
      const entry = terms.get(term) ?? { term, word, weight: 0, inTitle: zone === 'title', isCompound };
      entry.weight += weight * (index === 0 ? 1 : PART_WEIGHT);
      terms.set(term, entry);
    }
  }
}

function addMentions(mentions: Map<string, Mention>, line: string, zone: Zone): void {
  for (const { 0: name, index } of line.matchAll(DOTTED_NAME)) {
    const isCode = CODE_SPELLING.test(name) || line[index - 1] === '`' || line[index + name.length] === '(';
    const mayBeCode = !isStopWord(name) && (zone === 'title' || /^[A-Z]/.test(name));
    if (name.length < 3 || !(isCode || mayBeCode)) continue;
    const weight = ZONE_WEIGHTS[zone] * (isCode ? 1 : PLAIN_MENTION);
    if (weight > (mentions.get(name)?.weight ?? 0))
      mentions.set(name, { parts: name.split(/\.|::|#/), weight, isCode });
  }
}

function heaviest<Item extends { weight: number }>(items: Iterable<Item>, most: number): Item[] {
  return [...items].sort((a, b) => b.weight - a.weight).slice(0, most);
}
