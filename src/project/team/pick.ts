// Which of a graph's repositories a question is about.
import { splitForeign } from '../../graph/ids.ts';
import { largestFirst } from '../../platform/collections.ts';
import { UserError } from '../../platform/errors.ts';
import type { Prepared } from '../../questions/answer.ts';
import { some } from '../../questions/format.ts';
import { parseQuery } from '../../questions/locate/query.ts';
import { NoGraphError } from '../../store/falkordb/client.ts';
import { holdersOfNames, holdersOfTerms } from '../../store/falkordb/holders.ts';
import type { FalkorReader } from '../../store/falkordb/reader.ts';
import type { Repositories } from '../../store/falkordb/team-graph.ts';

export interface Picked {
  reader: FalkorReader;
  prepared: Prepared;
  /** True where there was a choice, and the asker did not make it. */
  isGuess: boolean;
  /** The others that know the subject, likeliest first. */
  others: string[];
}

const MOST_TERMS = 6;
const MOST_NAMED = 50;

const namesOf = (readers: readonly FalkorReader[]): string[] => readers.map(({ pushed }) => pushed.name);

export function named({ readers, byName }: Repositories, name: string): FalkorReader {
  const reader = byName.get(name);
  if (reader) return reader;
  throw new UserError(
    `this graph has no repository "${name}". It has: ${some(namesOf(readers), MOST_NAMED) || 'none'}`,
  );
}

/** The one that the subject or `repo` names. Else the asker's `own`, unless only others know the subject. */
export async function pick(all: Repositories, prepared: Prepared, repo?: string, own?: FalkorReader): Promise<Picked> {
  const { readers } = all;
  const { question, input } = prepared;
  const certain = (reader: FalkorReader): Picked => ({ reader, prepared, isGuess: false, others: [] });
  if (!readers[0]) throw new NoGraphError('nothing has been pushed to this graph: run `codelore team push`');
  const [owner, symbol] = splitForeign(String(input.symbol));
  const foreign = symbol && all.byName.get(owner ?? '');
  if (foreign) return { ...certain(foreign), prepared: { ...prepared, input: { ...input, symbol } } };
  if (repo !== undefined) return certain(named(all, repo));
  if (readers.length === 1) return certain(readers[0]);
  // A note's words are too weak a reason to file it under some repository.
  const subject = question.writes ? input.cites : (input[question.subject ?? ''] ?? input.from);
  const text = String([subject].flat()[0] ?? '');
  const holders = text ? await holdersOf(all, text, prepared) : [];
  const likeliest = question.writes && holders.length > 1 ? undefined : holders[0];
  const reader = own && holders.includes(own) ? own : (likeliest ?? own);
  if (reader) return { reader, prepared, isGuess: true, others: namesOf(holders.filter((other) => other !== reader)) };
  const problem = text && !question.writes ? 'nothing in this graph matches' : 'this graph has several repositories';
  throw new UserError(`${problem}; name one with repo: ${some(namesOf(readers), MOST_NAMED)}`);
}

async function holdersOf({ readers }: Repositories, text: string, { question }: Prepared): Promise<FalkorReader[]> {
  const subject = text.replace(/^`(.*)`$/, '$1').replace(/(:\d+)+$|\(\)$|\/$/, '');
  let scores = await holdersOfNames(readers, subject);
  if (scores.size === 0 && !question.writes) {
    const terms = parseQuery(text).terms.slice(0, MOST_TERMS);
    scores = await holdersOfTerms(
      readers,
      terms.map(({ term }) => term),
    );
  }
  return largestFirst(scores).map(([reader]) => reader);
}
