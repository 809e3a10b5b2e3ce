// `#if` may cut through the middle of a declaration, which no grammar can follow. So one branch of each is kept.

/** Keeps each first branch, or the next where the condition is a negation, as if every symbol were defined. */
export function withOneBranch(text: string): string {
  if (!text.includes('#if')) return text;
  const open: { keeps: boolean; hasKept: boolean }[] = [];
  const lines = text.split('\n').map((line) => {
    const [, directive, negation] = /^\s*#\s*(if|elif|else|endif)\b\s*(!|false)?/.exec(line) ?? [];
    if (!directive) return open.every(({ keeps }) => keeps) ? line : '';
    const hasKept = directive !== 'if' && open.pop()?.hasKept === true;
    const keeps = !hasKept && !negation;
    if (directive !== 'endif') open.push({ keeps, hasKept: hasKept || keeps });
    return '';
  });
  return lines.join('\n');
}
