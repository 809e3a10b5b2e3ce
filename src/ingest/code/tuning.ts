// A build runs a great deal of code for a second or two. With its usual settings, V8 spends as long optimising that code
// as running it, on cores that the build needs.

/** A flag for a build, and the flag that undoes it. */
type Flag = [string, string];

const FLAGS_OF_NODE_20: Flag[] = [
  ['--interrupt-budget=600000', '--interrupt-budget=67584'],
  ['--semi-space-growth-factor=8', '--semi-space-growth-factor=2'],
];
const FLAGS_OF_LATER_NODES: Flag[] = [
  ['--invocation-count-for-turbofan=15000', '--invocation-count-for-turbofan=3000'],
];
const FLAGS: Flag[] = [
  ['--max-inlined-bytecode-size=40', '--max-inlined-bytecode-size=460'],
  ['--max-inlined-bytecode-size-cumulative=150', '--max-inlined-bytecode-size-cumulative=920'],
  ...(Number.parseInt(process.versions.v8, 10) < 12 ? FLAGS_OF_NODE_20 : FLAGS_OF_LATER_NODES),
];

/** Where every core has work, threads that help to collect garbage only wait for each other. */
const FLAG_FOR_FULL_CORES: Flag = ['--no-parallel-scavenge', '--parallel-scavenge'];

/** V8 complains on stderr of a flag that it does not have, so only versions that were tried are tuned. */
const isKnownEngine = /^(11\.3|12\.4|13\.6)\./.test(process.versions.v8);

let builds = 0;

/**
 * Returns what ends the tuning. V8 refuses compiled code that was cached under other flags, so this is best called once
 * the code that the build needs has been loaded.
 */
export function tuneForBuild(fillsCores: boolean): () => void {
  if (!isKnownEngine) return () => {};
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  builds++;
  for (const [flag] of fillsCores ? [...FLAGS, FLAG_FOR_FULL_CORES] : FLAGS) setFlagsFromString(flag);
  return () => {
    if (--builds === 0) for (const [, flag] of [...FLAGS, FLAG_FOR_FULL_CORES]) setFlagsFromString(flag);
  };
}
