import { readFileSync, realpathSync } from 'node:fs';

let program: string | undefined;
let build: string | undefined;

/** The real path of the script that this process runs. */
export function programFile(): string {
  program ??= realpathSync(process.argv[1] ?? '');
  return program;
}

/** The entry script holds a hash of the bundle, so its own text differs between any two builds. */
export function buildOnDisk(): string {
  let hash = 0x811c9dc5;
  for (const byte of readFileSync(programFile())) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** Tells this build from any other, even of the same version. */
export function buildId(): string {
  build ??= buildOnDisk();
  return build;
}
