// The file that carries a recording to another machine: JSON, gzipped or not.
import { gunzipSync, gzipSync } from 'node:zlib';
import * as z from 'zod/mini';
import type { Recording } from '../../graph/coverage.ts';
import { UserError } from '../../platform/errors.ts';
import { decodeText } from '../../platform/files.ts';

const FORMAT = 'codelore-coverage';
const VERSION = 1;
/** About the longest text that Node can hold. */
export const LARGEST_EXPORT = 500 * 2 ** 20;

const count = z.int().check(z.minimum(0));
// One check for a whole list, since a recording has millions of these numbers.
const counts = z.custom<number[]>(
  (list) => Array.isArray(list) && list.every((each) => Number.isInteger(each) && each >= 0),
);
const header = z.object({ format: z.literal(FORMAT), version: count });
const body = z.object({
  tests: z.array(
    z.object({
      path: z.string(),
      name: z.string(),
      node: z.string(),
      digest: z.string(),
      cases: count,
      skipped: z.boolean(),
      spawns: z.optional(z.boolean()),
      mayLeak: z.optional(z.boolean()),
      breadth: count,
      time: count,
    }),
  ),
  symbols: z.array(
    z.object({
      symbol: z.string(),
      path: z.string(),
      text: counts,
      traces: z.array(z.object({ lines: counts, tests: counts })),
      served: counts,
      atLoad: z.boolean(),
    }),
  ),
});

export function encode(recording: Recording, compress: boolean): Uint8Array {
  const text = `${JSON.stringify({ format: FORMAT, version: VERSION, ...recording })}\n`;
  return compress ? gzipSync(text) : Buffer.from(text);
}

export function decode(bytes: Uint8Array, file: string): Recording {
  const value = parse(bytes);
  const version = z.safeParse(header, value).data?.version;
  if (version === undefined)
    throw new UserError(`${file} is damaged, or is neither a .coverage file nor a Codelore export`);
  if (version > VERSION)
    throw new UserError(`${file} is from a newer Codelore (format ${version}): upgrade to import it`);
  const recording = z.safeParse(body, value).data;
  const isKnown = (tests: number[]): boolean => tests.every((test) => test < (recording?.tests.length ?? 0));
  if (
    !recording?.symbols.every(({ traces, served }) => isKnown(served) && traces.every(({ tests }) => isKnown(tests)))
  ) {
    throw new UserError(`${file} is damaged: it is not a whole recording`);
  }
  return recording;
}

function parse(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(decodeText(bytes[0] === 0x1f ? gunzipSync(bytes, { maxOutputLength: LARGEST_EXPORT }) : bytes));
  } catch {
    return undefined;
  }
}
