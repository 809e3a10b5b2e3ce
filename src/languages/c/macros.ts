// Macros are not expanded. Those that only decorate a declaration would derail the parser, so they are blanked.

const ARGUMENTS = String.raw`(?:\((?:[^()\n]|\([^()\n]*\)){0,200}\))`;
const MACRO = '[A-Z_][A-Z0-9_]{3,60}';

const DECORATIONS = new RegExp(
  [
    // class EXPORTED Name
    String.raw`(?<=\b(?:class|struct) )${MACRO}${ARGUMENTS}?(?= +\w+\s{0,4}(?:final\b|[:{]))`,
    // LIB_API int name()
    String.raw`\b[A-Z][A-Z0-9_]{0,40}_(?:API|EXPORT|EXTERN|INLINE|NODISCARD|CONSTEXPR|NORETURN|UNUSED|CALL|DECLS)\b(?=\s{1,9}[\w*~#])`,
    // int count GUARDED_BY(lock);
    String.raw`(?<=[\w)]\s{1,20})[A-Z_]{0,40}(?:GUARDED_BY|LOCKS?_[A-Z]+|_FUNCTION|_ANALYSIS|REQUIRES|EXCLUDES|NOEXCEPT|OVERRIDE)\b${ARGUMENTS}?(?=\s{0,20}(?:[;{=]|[A-Z]{4}))`,
    // The halves of an `extern "C"` block that only C++ sees.
    String.raw`^#if(?:def| defined) ?\(?__cplusplus\)?\s{1,4}(?:extern "C" \{|\}).{0,40}\s{1,4}#endif`,
  ].join('|'),
  'gm',
);

export function withoutDecorations(text: string): string {
  return text.replace(DECORATIONS, (match: string, at: number) => {
    const isDirective = /^\s*#\s*(define|undef|if|elif)/.test(text.slice(text.lastIndexOf('\n', at) + 1, at));
    return isDirective ? match : match.replace(/[^\n]/g, ' ');
  });
}

const NOT_CALLS = new Set(['if', 'while', 'for', 'switch', 'return', 'sizeof', 'defined', 'void']);

/** The plain calls in a macro's replacement text, with their lines counted from its first. */
export function callsInMacro(replacement: string): { name: string; line: number }[] {
  return replacement
    .split('\n')
    .flatMap((text, line) =>
      [...text.matchAll(/(?<![\w.>#])([A-Za-z_]\w*)\(/g)]
        .map((match) => ({ name: match[1] as string, line }))
        .filter(({ name }) => !NOT_CALLS.has(name)),
    );
}
