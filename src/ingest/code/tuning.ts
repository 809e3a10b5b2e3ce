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

const GROW_QUICKLY: Flag = ['--semi-space-growth-factor=4', '--semi-space-growth-factor=2'];
const STOP_GROWING = '--semi-space-growth-factor=1';
/** A larger heap for young objects gains a small build nothing, and takes a fifth of its memory. */
const SMALL_YOUNG_HEAP = 8 * 2 ** 20;

/** The engine of Node 20, on which the flags were tried. Later ones optimise in other ways. */
const isKnownEngine = process.versions.v8.startsWith('11.3.');

let builds = 0;

/**
 * Returns what ends the tuning. V8 refuses compiled code that was cached under other flags, so this is best called once
 * the code that the build needs has been loaded.
 */
export function tuneForBuild({ readers, fillsCores }: Plan): () => void {
  if (!isKnownEngine) return () => {};
  const { getHeapSpaceStatistics, setFlagsFromString } = process.getBuiltinModule('node:v8');
  builds++;
  for (const [flag] of fillsCores ? [...OPTIMISE_LESS, COLLECT_ALONE] : OPTIMISE_LESS) setFlagsFromString(flag);
  // The young heap's limit is fixed when Node starts, but its growth can be stopped. V8 may also shrink it at any time.
  const steerYoungHeap = (): void => {
    const size = getHeapSpaceStatistics().find((space) => space.space_name === 'new_space')?.space_size ?? 0;
    setFlagsFromString(readers === 0 && size >= SMALL_YOUNG_HEAP ? STOP_GROWING : GROW_QUICKLY[0]);
  };
  steerYoungHeap();
  const watch = setInterval(steerYoungHeap, 10);
  return () => {
    clearInterval(watch);
    if (--builds > 0) return;
    for (const [, flag] of [...OPTIMISE_LESS, COLLECT_ALONE, GROW_QUICKLY]) setFlagsFromString(flag);
  };
}
