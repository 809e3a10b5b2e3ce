import type { PastTask } from '../../graph/sessions.ts';
import { type Term, words, wordTerms } from '../../graph/text/terms.ts';
import { addTo, sumOf } from '../../platform/collections.ts';

/** Below this, two tasks share little but the language that they are written in. */
const LEAST_SIMILAR = 0.2;
const QUERY_CHARACTERS = 1000;
/** With few tasks on record, their counts cannot show that these words are common. */
const FILLER = `the an and or of to in on at by as for from with is are was be it its this that when if not no do does can
  should would please we you my our how why what where fix add make change update use bug issue code file`;

const termsOf = (text: string): Set<Term> => new Set(words(text).flatMap(wordTerms));

interface TaskIndex {
  weightOf(term: Term): number;
  tasks: { terms: Set<Term>; size: number; edited: string[] }[];
}

const indexes = new WeakMap<readonly PastTask[], TaskIndex>();

function indexOf(past: readonly PastTask[]): TaskIndex {
  const filler = termsOf(FILLER);
  const tasks = past.map(({ text, edited }) => ({ terms: termsOf(text), edited }));
  const counts = new Map<Term, number>();
  for (const { terms } of tasks) for (const term of terms) addTo(counts, term, 1);
  const weightOf = (term: Term): number =>
    filler.has(term) ? 0 : Math.log(1 + (past.length + 1) / (counts.get(term) ?? 1)) ** 2;
  return { weightOf, tasks: tasks.map((task) => ({ ...task, size: sumOf(task.terms, weightOf) })) };
}

/** The files that agents edited for tasks like `query`, each with the likeness of the nearest such task, up to 1. */
export function editedFor(past: readonly PastTask[], query: string): Map<string, number> {
  const likeness = new Map<string, number>();
  if (past.length === 0) return likeness;
  const index = indexes.get(past) ?? indexOf(past);
  indexes.set(past, index);
  const asked = termsOf(query.slice(0, QUERY_CHARACTERS));
  const size = sumOf(asked, index.weightOf);
  for (const task of index.tasks) {
    const shared = sumOf(asked, (term) => (task.terms.has(term) ? index.weightOf(term) : 0));
    const cosine = shared / Math.sqrt(size * task.size);
    if (!(cosine >= LEAST_SIMILAR)) continue;
    // A task that edited many files says little about any one of them.
    const score = cosine * Math.min(1, Math.sqrt(3 / task.edited.length));
    for (const path of task.edited) likeness.set(path, Math.max(score, likeness.get(path) ?? 0));
  }
  return likeness;
}
