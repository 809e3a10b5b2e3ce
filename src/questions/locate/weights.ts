// Every weight of the ranker. A score is the sum of weight times signal, and a lead of 1 means odds of about e to 1.
// They were fitted to real fixes and rounded, except where marked as chosen. docs/ranking.md has the method.

export const FILE_WEIGHTS = {
  /** log(1 + BM25) of the file's text, by all of the query's terms. */
  body: 1.5,
  /** The same, by the title's terms. */
  title: 2.7,
  /** The same, of the file's path. */
  path: 1.4,
  /** It defines symbols that the text names. Rare names count for more. */
  named: 0.7,
  /** The best `name` signal among its symbols. */
  bestName: 1.1,
  /** It defines what those symbols call, use or extend. */
  reached: 1,
  /** The text has its path, a link to it, or a stack frame in it. */
  pointed: 2.8,
  /** Chosen: it holds runs of a message that the text quotes. */
  quoted: 2,
  /** Commits with a message like the text changed it. The most changed file has 1. */
  similarCommits: 1.7,
  /** It usually changes with the test files that match best. */
  tested: 0.8,
  /** A pull request, issue or commit that the text cites changed it. */
  cited: 3.5,
  /** Chosen: an agent edited it for a similar task. */
  sessions: 6,
  /** Chosen: the text is little more than its path, or the name of one of its symbols. */
  asked: 8,
  test: -4.5,
  /** Examples, vendored and generated code, and files that are not code. */
  aside: -2.5,
  /** Chosen: it is a test or the like, and the text asks for such. */
  wanted: 2,
};

/** Among the symbols of one file. */
export const SYMBOL_WEIGHTS = {
  /** log(1 + BM25) of its own lines, with rarity taken within the file. */
  local: 2.3,
  /** log(1 + the weight of the query's terms in its name). */
  name: 2.3,
  /** The same for the class or function around it, with rarity taken among the file's names. */
  ownerName: 1.1,
  pointed: 3,
  quoted: 2.5,
  /** log(1 + its branches), which leave room for faults. */
  branches: 0.5,
  /** One of the best symbols calls it. The very best gives 1. */
  called: 1.1,
  function: 3.5,
  asked: 12,
};

/** When the symbols of all files are put in one order, their file's score counts this many times. */
export const FILE_EMPHASIS = 1.5;

export type FileSignal = keyof typeof FILE_WEIGHTS;
export type SymbolSignal = keyof typeof SYMBOL_WEIGHTS;
export type Signals<Name extends string> = Partial<Record<Name, number>>;

export function weigh<Name extends string>(signals: Signals<Name>, weights: Record<Name, number>): number {
  let score = 0;
  for (const name in signals) score += weights[name] * (signals[name] ?? 0);
  return score;
}
