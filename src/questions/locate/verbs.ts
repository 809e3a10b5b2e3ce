// Questions are asked in the passive, code is named in the imperative, and a stemmer joins only regular verbs.
const BASE_FORMS = new Map(
  `bound:bind built:build caught:catch chosen:choose drawn:draw found:find held:hold hidden:hide kept:keep overridden:override
  overwritten:overwrite rebuilt:rebuild rewritten:rewrite sent:send taken:take thrown:throw undone:undo written:write`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);

/** `written` and `write` for `written`, and any other word alone. */
export function withBaseForm(word: string): string[] {
  const base = BASE_FORMS.get(word);
  return base ? [word, base] : [word];
}
