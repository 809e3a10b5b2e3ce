import { posix } from 'node:path';
import { c, cpp } from './c/language.ts';
import { csharp } from './csharp/language.ts';
import { go } from './go/language.ts';
import { java } from './java/language.ts';
import { kotlin } from './kotlin/language.ts';
import type { Language } from './language.ts';
import { php } from './php/language.ts';
import { python } from './python/language.ts';
import { ruby } from './ruby/language.ts';
import { rust } from './rust/language.ts';
import { svelte } from './svelte/index.ts';
import { swift } from './swift/language.ts';
import { typescript } from './typescript/index.ts';
import { vue } from './vue/index.ts';

export const languages: readonly Language[] = [
  python,
  typescript,
  go,
  java,
  vue,
  svelte,
  ruby,
  php,
  rust,
  c,
  cpp,
  csharp,
  kotlin,
  swift,
];

const byExtension = new Map(languages.flatMap((language) => language.extensions.map((each) => [each, language])));

export function languageOf(path: string): Language | undefined {
  return byExtension.get(posix.extname(path).toLowerCase());
}
