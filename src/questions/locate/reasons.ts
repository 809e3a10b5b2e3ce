// Says why a place was chosen, and how sure that is.
import { splitWord, words, wordTerms } from '../../graph/text/terms.ts';
import { sumOf } from '../../platform/collections.ts';
import { oneLine } from '../format.ts';
import type { Clues } from './clues.ts';
import type { Precedent } from './precedents.ts';
import type { QueryTerm } from './query.ts';
import type { RankedSymbol } from './rank-symbols.ts';
import { isChatter } from './stop-words.ts';

const SESSIONS = 'edited for a similar task';
const MOST_WORDS = 3;
/** Of a long text, only the heaviest terms need to be accounted for. */
const MOST_JUDGED = 8;
/** Summed rarity: a little more than one term that few files have. */
const ENOUGH_EVIDENCE = 1.1;

const isNamedAsCode = ({ id }: RankedSymbol, { named }: Clues): boolean =>
  named.some(({ node, isCode }) => isCode && node.id === id);

/** The query's terms in the symbol's lines or its id, which has its path and its class. */
function matchedTerms({ id, terms }: RankedSymbol, candidates: readonly QueryTerm[]): QueryTerm[] {
  const held = new Set([...terms, ...words(id).flatMap(wordTerms)]);
  return candidates.filter(({ term }) => held.has(term));
}

/** The commit that speaks for the symbol's file, if it does so strongly. */
export function precedentOf({ file }: RankedSymbol, { cited, similar }: Clues): Precedent | undefined {
  if ((file.signals.cited ?? 0) >= 0.4) return cited.get(file.id);
  return (file.signals.similarCommits ?? 0) >= 0.5 ? similar.get(file.id) : undefined;
}

export function reasonFor(symbol: RankedSymbol, clues: Clues): string {
  const { signals, file } = symbol;
  const pointer = clues.pointers.find((each) => (each.symbol ?? each.file).id === symbol.id);
  if (pointer) return pointer.isFrame ? 'in the stack trace' : 'pointed at';
  if (isNamedAsCode(symbol, clues)) return 'named';
  if ((signals.quoted ?? 0) > Math.LN2) return 'quoted';
  if ((file.signals.sessions ?? 0) >= 0.5) return SESSIONS;
  const { weights } = clues.text;
  const matched = matchedTerms(symbol, clues.query.terms).sort(
    (a, b) => (weights.get(b.term) ?? 0) - (weights.get(a.term) ?? 0),
  );
  const spelled = [...new Set(matched.map(spelling))].slice(0, MOST_WORDS);
  if (spelled.length > 0) return `has ${oneLine(spelled.join(', '), 40)}`;
  const commit = (clues.cited.get(file.id) ?? clues.similar.get(file.id))?.commit;
  if (commit) return `changed by ${file.signals.cited ? 'cited' : 'similar'} commit ${commit.name}`;
  if (file.signals.sessions) return SESSIONS;
  return file.signals.pointed ? 'pointed at' : 'used by what is named';
}

/** The part of the query's word that matched, so that `has` is true. */
function spelling({ term, word }: QueryTerm): string {
  return wordTerms(word)[0] === term ? word : (splitWord(word).find((part) => wordTerms(part)[0] === term) ?? word);
}

/** High when the text names the place, or when the place has most of the text's terms and those are not common. */
export function strengthOf(symbol: RankedSymbol, clues: Clues): number {
  const { file, signals } = symbol;
  if (isNamedAsCode(symbol, clues) || file.signals.pointed) return 1;
  const { terms, isAboutCode } = clues.query;
  const telling = isAboutCode ? terms : terms.filter(({ word }) => !isChatter(word));
  const judged = telling.slice(0, MOST_JUDGED);
  const matched = matchedTerms(symbol, judged);
  const value = ({ term, weight }: QueryTerm): number => weight * clues.rarityOf(term);
  const coverage = sumOf(matched, value) / (sumOf(judged, value) || 1);
  if (isAboutCode && signals.name) return coverage;
  const evidence = sumOf(matchedTerms(symbol, telling), ({ term }) => clues.rarityOf(term));
  // One word in common is what small talk has, too.
  const byWords = coverage * Math.min(evidence / ENOUGH_EVIDENCE, 1) * (matched.length > 1 || signals.name ? 1 : 0.5);
  return Math.max(byWords, file.signals.sessions ?? 0);
}
