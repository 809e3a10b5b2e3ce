import ignore from 'ignore';

/** Tells whether a path from the root matches any of `patterns`, which are written as in `.gitignore`. */
export function matcher(patterns: readonly string[]): (path: string) => boolean {
  if (patterns.length === 0) return () => false;
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
  return (path) => rules.ignores(path);
}
