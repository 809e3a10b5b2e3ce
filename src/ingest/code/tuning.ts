// A build runs a great deal of code for a second or two. With its usual settings, V8 spends as long optimising that code
// as running it, on cores that the build needs.
//
// Flags change here while V8's own threads run, so each must be one that V8 reads once for each decision. It aborts if,
// for example, `--max-inlined-bytecode-size` changes during a compilation.
import type { Plan } from './tasks.ts';

/** A flag for a build, and the flag that undoes it. */
type Flag = [string, string];

const OPTIMISE_LESS: Flag[] = [
  ['--interrupt-budget=600000', '--interrupt-budget=67584'],
  ['--max-inlined-bytecode-size-cumulative=100', '--max-inlined-bytecode-size-cumulative=920'],
];
/** Where every core has work, threads that help to collect garbage only wait for each other. */
const COLLECT_ALONE: Flag = ['--no-parallel-scavenge', '--parallel-scavenge'];

/** V8 lets a heap grow to four times what is in use before it collects, and in a build two threads do so at once. */
const COLLECT_SOONER: Flag = ['--heap-growing-percent=50', '--heap-growing-percent=0'];

const growYoungHeap = (factor: number): string => `--semi-space-growth-factor=${factor}`;
/** A larger heap for young objects gains little in all but a large build, and takes a fifth of the memory. */
const SMALL_YOUNG_HEAP = 8 * 2 ** 20;

/** The engine of Node 20, on which the flags were tried. Later ones optimise in other ways. */
const isKnownEngine = process.versions.v8.startsWith('11.3.');

let builds = 0;

/**
 * Returns what ends the tuning. V8 refuses compiled code that was cached under other flags, so this is best called once
 * the code that the build needs has been loaded.
 */
export function tuneForBuild({ readers, fillsCores, storesLate }: Plan): () => void {
  if (!isKnownEngine) return () => {};
  const { getHeapSpaceStatistics, setFlagsFromString } = process.getBuiltinModule('node:v8');
  builds++;
  const flags = [...OPTIMISE_LESS, ...(fillsCores ? [COLLECT_ALONE] : []), ...(storesLate ? [COLLECT_SOONER] : [])];
  for (const [flag] of flags) setFlagsFromString(flag);
  // The young heap's limit is fixed when Node starts, but its growth can be stopped. V8 may also shrink it at any time.
  let factor = 2;
  const steerYoungHeap = (): void => {
    const size = getHeapSpaceStatistics().find((space) => space.space_name === 'new_space')?.space_size ?? 0;
    const wanted = readers > 0 && !storesLate ? 4 : size < SMALL_YOUNG_HEAP ? 2 : 1;
    if (wanted !== factor) setFlagsFromString(growYoungHeap(wanted));
    factor = wanted;
  };
  steerYoungHeap();
  const watch = setInterval(steerYoungHeap, 10);
  return () => {
    clearInterval(watch);
    if (--builds > 0) return;
    for (const [, flag] of [...OPTIMISE_LESS, COLLECT_ALONE, COLLECT_SOONER]) setFlagsFromString(flag);
    setFlagsFromString(growYoungHeap(2));
  };
}
