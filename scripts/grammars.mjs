// Ships the tree-sitter files that the bundle names, so that a language needs no entry anywhere but in its own folder.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';

const MODULE_PATH = /["']([@\w][\w./-]*\/[\w-]*tree-sitter[\w-]*\.wasm)["']/g;
/** The few larger grammars would be a third of the package. The others are not worth the time that unpacking takes. */
const LARGEST_PLAIN = 2 ** 21;

/** Returns the files that were copied. */
export function copyGrammars(bundleFolder, sources) {
  const { resolve } = createRequire(import.meta.url);
  const target = join(bundleFolder, 'grammars');
  mkdirSync(target, { recursive: true });
  const copied = [];
  for (const source of sources) {
    for (const [, modulePath] of readFileSync(source, 'utf8').matchAll(MODULE_PATH)) {
      const wasm = readFileSync(resolve(modulePath));
      writeFileSync(
        join(target, basename(modulePath)),
        wasm.length > LARGEST_PLAIN ? gzipSync(wasm, { level: 1 }) : wasm,
      );
      copied.push(resolve(modulePath));
    }
  }
  return copied;
}
