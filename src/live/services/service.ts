/** How one operating system starts the daemon at login. */
export interface Service {
  file: string;
  /** The file's content, for a daemon that `argv` runs in the foreground with the variables in `env`. */
  definition(argv: readonly string[], env: Readonly<Record<string, string>>): string | Uint8Array;
  /** Commands to run once the file is written. */
  enable: string[][];
  /** Commands to run before the file is removed. */
  disable: string[][];
}

export function escapeXml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
