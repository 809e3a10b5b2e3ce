/**
 * What a file held before the first install that looks like ours afterwards, such as an empty `hooks` object or a
 * permission that the user had already given. Keyed by its place in the file. It never holds the user's values.
 */
export type Found = Record<string, string>;

/** One addition to one file, as functions of its text, which is empty for a missing file. Either may throw a UserError. */
export interface Edit {
  file: string;
  /** For the report, as in "MCP server". */
  what: string;
  /** Gives the same text back when the addition is already there. */
  add(text: string, found: Found): string;
  remove(text: string, found: Readonly<Found>): string;
}

export function lineEnding(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}
