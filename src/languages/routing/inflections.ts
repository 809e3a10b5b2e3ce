// English as frameworks use it to name a resource's parameter and controller. Irregular words are left as they are.

export const singular = (word: string): string =>
  word.replace(/ies$/, 'y').replace(/(ss|us|x|ch|sh)es$|(?<![su])s$/, '$1');

export function plural(word: string): string {
  if (/[^aeiou]y$/.test(word)) return `${word.slice(0, -1)}ies`;
  if (/(ss|us|x|ch|sh)$/.test(word)) return `${word}es`;
  return word.endsWith('s') ? word : `${word}s`;
}
