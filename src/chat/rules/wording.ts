// Reads what a text asks for, without looking at any graph.
import { CODE_TERM } from '../../questions/chat/terms.ts';
import { RULES, type Rule } from './rules.ts';

export interface Clause {
  /** Absent when no cue matches. */
  rule?: Rule;
  text: string;
  /** The words that say what it is about: two phrases for a rule that takes `ends`, and else one. */
  about: string[];
  days?: number;
}

const NOTE_RULES = RULES.filter(({ takes }) => takes === 'text');
const ASKING_RULES = RULES.filter(({ takes }) => takes !== 'text');

const MOST_CLAUSES = 3;
/** Anything longer is a report or a pasted error, in which a cue would be chance. */
const LONGEST_QUESTION = 400;

const POLITENESS =
  /^(?:(?:hey|hi|ok|okay|so|and|also|please|(?:can|could|would) you(?: please)?|tell me|I wonder|do you know),? )+/i;
/** What the answer to the first part already says. */
const TAIL = /,? (?:and (?:why|when|by whom|who (?:decided|did|approved|merged)(?: it| that| this)?)|please|thanks)$/i;
const BREAK = /[?;] |[.!] |,? and (?=(?:what|which|who|whom|why|where|how) )/gi;
const PERIOD =
  /\b(?:(?:in|over|during|since|from) )?(?:(?:the )?(?:last|past|this) (?:(\d+|two|few) )?(day|week|month|year)s?|today|yesterday)\b/i;
const DAYS: Record<string, number> = { day: 1, week: 7, month: 31, year: 365, today: 1, yesterday: 2, two: 2, few: 3 };

/** Of the same length, with names blanked, so that `owners.ts` or `test_break` is never taken for a cue. */
const masked = (text: string): string => text.replace(CODE_TERM, (name) => 'x'.repeat(name.length));

export function clausesOf(asked: string): Clause[] {
  const text = asked.replace(/\s+/g, ' ').replaceAll('’', "'").trim();
  // A note may be long, and is kept whole. "Remember that bug?" asks for none.
  const whole = clauseOf(text, text.endsWith('?') ? [] : NOTE_RULES);
  if (whole.rule) return [{ ...whole, about: [text.slice(text.indexOf(whole.about[0] ?? ''))] }];
  if (text.length > LONGEST_QUESTION) return [{ text, about: [] }];
  const starts = [0, ...[...masked(text).matchAll(BREAK)].map((match) => match.index + match[0].length)];
  const kept = masked(text)
    .replace(/[?.!\s]+$/, '')
    .replace(TAIL, '').length;
  const parts = starts
    .filter((start) => start < kept)
    .map((start, at) => text.slice(start, Math.min(starts[at + 1] ?? kept, kept)));
  return parts.slice(0, MOST_CLAUSES).map((part) => clauseOf(part.replace(/,? and $/i, ''), ASKING_RULES));
}

function clauseOf(part: string, rules: readonly Rule[]): Clause {
  const text = part.replace(/[?.!;\s]+$/, '').replace(POLITENESS, '');
  const mask = masked(text);
  for (const rule of rules) {
    const match = rule.cues.map((cue) => cue.exec(mask)).find(Boolean);
    if (match) return { rule, text, ...subjectOf(rule, text, match) };
  }
  return { text, about: [text] };
}

function subjectOf(rule: Rule, text: string, match: RegExpExecArray): Pick<Clause, 'about' | 'days'> {
  const spans = Object.values(match.indices?.groups ?? {}).filter(Boolean);
  const captured = spans.map((span) => text.slice(...span));
  if (rule.takes === 'text' || rule.takes === 'ends') return { about: captured };
  const phrase = captured[0] ?? `${text.slice(0, match.index)} ${text.slice(match.index + match[0].length)}`;
  const [period, count = '1', unit] = (rule.questions[0] === 'recent' && PERIOD.exec(text)) || [];
  const days =
    period && (DAYS[count] ?? Number(count)) * (DAYS[(unit ?? period.split(' ').at(-1) ?? '').toLowerCase()] ?? 1);
  return { about: [without(phrase.replace(PERIOD, ''), rule.noise)], days: days || undefined };
}

export function without(phrase: string, noise: RegExp | undefined): string {
  const found = noise ? [...masked(phrase).matchAll(noise)] : [];
  const cut = (rest: string, { index, 0: word }: RegExpExecArray): string =>
    rest.slice(0, index) + rest.slice(index + word.length);
  return found.reduceRight(cut, phrase).trim();
}
