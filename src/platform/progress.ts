/** Takes one line about long work. */
export type OnProgress = (text: string) => void;

const SLICE_MS = 40;

/** For long synchronous loops: reports progress now and then, and lets timers and messages run. */
export function pacer(
  phase: string,
  total: number,
  onProgress?: OnProgress,
): (done: number) => Promise<void> | undefined {
  let due = Date.now() + SLICE_MS;
  return (done) => {
    if (Date.now() < due) return undefined;
    due = Date.now() + SLICE_MS;
    onProgress?.(`${phase}: ${done} of ${total}`);
    return new Promise((resume) => setImmediate(resume));
  };
}
