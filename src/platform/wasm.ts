import { setFlags } from './v8-flags.ts';

/** The code that the program caches as it exits is only good for the flags that it starts with. */
const restoreFlags = (): void => setFlags('--wasm-dynamic-tiering --wasm-tier-up');

/** Keeps V8 from ever optimising the WebAssembly that is loaded from now on, until the result is called. */
export function leaveWasmUnoptimised(): () => void {
  setFlags('--no-wasm-dynamic-tiering --no-wasm-tier-up');
  process.off('exit', restoreFlags).prependListener('exit', restoreFlags);
  // Other modules need only this flag. The second is read later, when a function is first called.
  return () => setFlags('--wasm-dynamic-tiering');
}

let isLittleUsed = false;

/** Optimising a parser takes longer than all the rest of a small update, and a process waits for it before it ends. */
export function expectLittleWasm(isLittle: boolean): void {
  isLittleUsed = isLittle;
}

/** Call before a module is loaded. */
export function prepareForWasm(): void {
  if (isLittleUsed) leaveWasmUnoptimised();
}
