// Which of a graph's repositories a question is about.
import { largestFirst } from '../../platform/collections.ts';
import { UserError } from '../../platform/errors.ts';
import type { Prepared } from '../../questions/answer.ts';
import { some } from '../../questions/format.ts';
import { parseQuery } from '../../questions/locate/query.ts';
import { holdersOfNames, holdersOfTerms } from '../../store/falkordb/holders.ts';
import type { FalkorReader } from '../../store/falkordb/reader.ts';

export interface Picked {
  reader: FalkorReader;
  /** The others that know the subject, likeliest first. */
  others: string[];
}

const MOST_TERMS = 6;
const MOST_NAMED = 20;

const namesOf = (readers: readonly FalkorReader[]): string[] => readers.map(({ pushed }) => pushed.name);

export function named(readers: readonly FalkorReader[], name: string): FalkorReader {
  const reader = readers.find(({ pushed }) => pushed.name === name);
  if (reader) return reader;
  throw new UserError(`this graph has no repository "${name}", but: ${some(namesOf(readers), MOST_NAMED) || 'none'}`);
}

/** The asker's `own` repository, unless only others know the subject. */
export async function pick(readers: readonly FalkorReader[], prepared: Prepared, own?: FalkorReader): Promise<Picked> {
  const [first] = readers;
  if (!first) throw new UserError('nothing has been pushed to this graph: run `codelore team push`');
  if (readers.length === 1) return { reader: first, others: [] };
  const subject = prepared.input[prepared.question.subject ?? ''] ?? prepared.input.from ?? '';
  const text = String([subject].flat()[0] ?? '');
  const holders = text ? await holdersOf(readers, text) : [];
  const reader = own && holders.includes(own) ? own : (holders[0] ?? own);
  if (reader) return { reader, others: namesOf(holders.filter((other) => other !== reader)) };
  const problem = text
    ? 'no repository in this graph has that name or those words'
    : 'this graph has several repositories';
  throw new UserError(`${problem}; name one with --repo: ${some(namesOf(readers), MOST_NAMED)}`);
}

async function holdersOf(readers: readonly FalkorReader[], text: string): Promise<FalkorReader[]> {
  const subject = text.replace(/^`(.*)`$/, '$1').replace(/(:\d+)+$|\(\)$|\/$/, '');
  const byName = /\n/.test(subject) ? new Map() : await holdersOfNames(readers, subject);
  const terms = parseQuery(text)
    .terms.slice(0, MOST_TERMS)
    .map(({ term }) => term);
  const scores = byName.size > 0 ? byName : await holdersOfTerms(readers, terms);
  return largestFirst(scores).map(([reader]) => reader);
}
