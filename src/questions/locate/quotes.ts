// Finds where the source holds a run of the text's words letter for letter, as it holds an error's message.
import type { Context } from '../question.ts';

export interface Quote {
  line: number;
  /** 1, shared among the files that hold the run. */
  weight: number;
}

/** Short enough to fit between the values that a message was filled with. */
const RUN_WORDS = 3;
const SHORTEST_RUN = 14;
const MOST_RUNS = 40;
/** What follows the name of an error or warning, or stands in quotes. */
const MESSAGE = /(?:error|exception|warning|panic|fatal)\w{0,20}\]?: (.+)|"([^"]{14,})"|`([^`]{14,})`/gi;

/** By path, for those of `paths` that hold any. */
export async function quotesIn(
  context: Context,
  lines: readonly string[],
  paths: readonly string[],
): Promise<Map<string, Quote[]>> {
  const quotes = new Map<string, Quote[]>();
  const runs = runsIn(lines);
  if (runs.length === 0) return quotes;
  const sources = await Promise.all(paths.map(async (path) => ({ path, text: (await context.source(path)) ?? '' })));
  for (const run of runs) {
    const holders = sources.map((source) => ({ ...source, at: source.text.indexOf(run) })).filter(({ at }) => at >= 0);
    for (const { path, text, at } of holders) {
      quotes.set(path, [...(quotes.get(path) ?? []), { line: lineAt(text, at), weight: 1 / holders.length }]);
    }
  }
  return quotes;
}

function runsIn(lines: readonly string[]): string[] {
  const messages = lines.flatMap((line) =>
    [...line.matchAll(MESSAGE)].map((match) => match[1] ?? match[2] ?? match[3]),
  );
  // A text of one line may be nothing but a message.
  if (lines.filter(Boolean).length === 1) messages.push(lines[0]);
  const runs = messages.flatMap((message = '') => {
    const words = message.trim().split(' ');
    return words.slice(RUN_WORDS - 1).map((_, at) => words.slice(at, at + RUN_WORDS).join(' '));
  });
  return [...new Set(runs)].filter((run) => run.trim().length >= SHORTEST_RUN).slice(0, MOST_RUNS);
}

function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}
