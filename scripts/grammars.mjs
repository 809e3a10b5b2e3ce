// Ships the tree-sitter files that the bundle names, so that a language needs no entry anywhere but in its own folder.
import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';

const MODULE_PATH = /["']([@\w][\w./-]*\/[\w-]*tree-sitter[\w-]*\.wasm)["']/g;

/** Returns the files that were copied. */
export function copyGrammars(bundleFolder, sources) {
  const { resolve } = createRequire(import.meta.url);
  const target = join(bundleFolder, 'grammars');
  mkdirSync(target, { recursive: true });
  const copied = [];
  for (const source of sources) {
    for (const [, modulePath] of readFileSync(source, 'utf8').matchAll(MODULE_PATH)) {
      copyFileSync(resolve(modulePath), join(target, basename(modulePath)));
      copied.push(resolve(modulePath));
    }
  }
  return copied;
}
