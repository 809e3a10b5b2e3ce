/** Rewrites, within their lines, the forms that the grammar cannot read. Both sides of an `#if` are kept. */
export function simplify(text: string): string {
  return text
    .replace(/^[ \t]*#(if|elseif|else|endif|warning|error)\b.*/gm, '')
    .replace(/#(un)?available\([^)\n]*\)/g, 'true')
    .replace(/(?<=[\s(])#(?=[a-z])/g, '_')
    .replace(/(?<=: |-> )sending |\bnonisolated\(unsafe\) /g, '');
}
