/**
 * Call before seconds of work on this process's threads. Parsing and resolving spread their time over hundreds of small
 * recursive functions, and V8 spends more on inlining them, again after every deoptimisation, than that ever saves.
 */
export function tuneCompilerForIndexing(): void {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--no-turbo-inlining');
  // Later versions have a cheap middle tier instead of this flag, and complain of it.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=400000');
}
