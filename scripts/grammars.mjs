// Ships the tree-sitter files that the bundle names, so that a language needs no entry anywhere but in its own folder.
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';

const MODULE_PATH = /["']([@\w][\w./-]*\/[\w-]*tree-sitter[\w-]*\.wasm)["']/g;

export function copyGrammars(bundleFolder) {
  const { resolve } = createRequire(import.meta.url);
  const target = join(bundleFolder, 'grammars');
  mkdirSync(target, { recursive: true });
  for (const chunk of readdirSync(bundleFolder).filter((name) => name.endsWith('.js'))) {
    for (const [, modulePath] of readFileSync(join(bundleFolder, chunk), 'utf8').matchAll(MODULE_PATH)) {
      copyFileSync(resolve(modulePath), join(target, basename(modulePath)));
    }
  }
}
