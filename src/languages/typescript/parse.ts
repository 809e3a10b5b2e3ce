import { type Comment, type ParserOptions, type Program, parseSync, rawTransferSupported } from 'oxc-parser';
import { refuseExtremeNesting } from './nesting.ts';
import { repairsAround } from './repair.ts';

export type Dialect = NonNullable<ParserOptions['lang']>;

export interface Parsed {
  /** What was parsed: the given text, with any broken parts repaired. Its lines are where they were. */
  text: string;
  program: Program;
  comments: Comment[];
}

interface Attempt extends Parsed {
  /** The offsets that the parser pointed at when it gave up, the place of the error first. */
  failure?: number[];
}

/** Raw transfer is twice as fast but takes 10 ms to set up, which a small update never earns back. */
const RAW_TRANSFER_AFTER = 100_000;
const MOST_REPAIRS = 12;
/** How many characters may be parsed in all to repair one file. */
const REPAIR_BUDGET = 8_000_000;

let charactersParsed = 0;

/** The two ways of transfer give nodes of different shapes, so a build is faster if it sees only one. */
export function expectMuch(): void {
  charactersParsed = RAW_TRANSFER_AFTER;
}

export function dialectOf(path: string): Dialect {
  if (/\.d\.[cm]?ts$/i.test(path)) return 'dts';
  if (/\.[cm]?ts$/i.test(path)) return 'ts';
  return /\.tsx$/i.test(path) ? 'tsx' : 'jsx';
}

export function parse(text: string, dialect: Dialect): Parsed {
  const first = attempt(text, dialect);
  if (!first.failure) return first;
  // JavaScript with Flow annotations is mostly valid TypeScript.
  return dialect === 'jsx' ? repair(attempt(text, 'tsx'), 'tsx') : repair(first, dialect);
}

export function parseIfSound(text: string, dialect: Dialect): Parsed | undefined {
  const parsed = attempt(text, dialect);
  return parsed.failure ? undefined : parsed;
}

/** The parser gives nothing for a file with a serious error, so the broken parts are mended or blanked, one by one. */
function repair(broken: Attempt, dialect: Dialect): Parsed {
  let best = broken;
  let budget = REPAIR_BUDGET;
  for (let round = 0; round < MOST_REPAIRS && best.failure; round++) {
    const before = best;
    for (const text of repairsAround(best.text, best.failure)) {
      budget -= text.length;
      if (budget < 0) break;
      const next = attempt(text, dialect);
      if (!next.failure) return next;
      if (failureLine(next) > failureLine(best)) best = next;
    }
    if (best === before) break;
  }
  return best.failure ? soundPrefix(best, dialect) : best;
}

/** The last resort: the top-level statements before the error. */
function soundPrefix({ text, failure = [] }: Attempt, dialect: Dialect): Parsed {
  const starts = [...text.slice(0, failure[0]).matchAll(/^[a-z]/gm)];
  return attempt(text.slice(0, starts.at(-1)?.index ?? 0), dialect);
}

function failureLine({ text, failure = [] }: Attempt): number {
  return text.slice(0, failure[0]).split('\n').length;
}

function attempt(text: string, lang: Dialect): Attempt {
  refuseExtremeNesting(text);
  charactersParsed += text.length;
  const rawTransfer = charactersParsed > RAW_TRANSFER_AFTER && rawTransferSupported();
  const options: ParserOptions = { lang, sourceType: 'unambiguous', astType: 'ts', preserveParens: false, rawTransfer };
  const { program, comments, errors } = parseSync('file', text, options);
  const fatal = program.body.length === 0 ? errors.at(-1) : undefined;
  return { text, program, comments, failure: fatal?.labels.map((label) => label.start).sort((a, b) => b - a) };
}
