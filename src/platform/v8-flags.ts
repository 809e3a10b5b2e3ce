/** Loads `node:v8` only when called, as most runs change no flag. */
export const setFlags = (flags: string): void => process.getBuiltinModule('node:v8').setFlagsFromString(flags);
