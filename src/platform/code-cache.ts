/** The event by which the program tells its loader of code that only some runs of a command use. */
export const CODE_USED = 'codelore:code-used';

/** The hidden command that a build's threads run. */
export const INDEX_WORKER = 'index-worker';

/** Has the compiled code of this part kept for later runs, if it is not yet. */
export function noteCodeUsed(part: string): void {
  (process as NodeJS.EventEmitter).emit(CODE_USED, part);
}
