// Results go to stdout and progress to stderr. Colour and progress are for terminals only.

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, undefined, process.stdout.isTTY ? 2 : undefined));
}

/** Prints text with its places and cut-off lines set apart. */
export function printAnswer(text: string): void {
  print(process.stdout.isTTY && process.stdout.hasColors() ? coloured(text) : text);
}

function coloured(text: string): string {
  const paint = (code: number, part: string): string => `\x1b[${code}m${part}\x1b[0m`;
  return text
    .split('\n')
    .map((line) => {
      // Control characters in a repository's text must not drive the terminal.
      const plain = line.replace(/[^\P{Cc}\t]/gu, '');
      if (/^\d+\t/.test(plain)) return plain.replace(/^\d+/, (number) => paint(2, number));
      if (/^\s*…/.test(plain)) return paint(2, plain);
      if (/^\S.*:$/.test(plain)) return paint(1, plain);
      return plain.replace(/[^\s(]+\.\w+:\d+(?:[-,]\d+)*/g, (place) => paint(36, place));
    })
    .join('\n');
}

export async function readStdin(): Promise<string> {
  return (await import('node:stream/consumers')).text(process.stdin);
}

/** A text argument, where `-` stands for stdin. */
export async function textArgument(word: string): Promise<string> {
  return word === '-' ? readStdin() : word;
}

/** Work that ends sooner than this shows no progress, which would only flicker. */
const QUIET_MS = 250;
const REDRAW_MS = 80;

/** Runs `work`, showing what it reports on one line that is wiped at the end. */
export async function withProgress<Result>(work: (report: (text: string) => void) => Promise<Result>): Promise<Result> {
  let nextDraw = Date.now() + QUIET_MS;
  let isShown = false;
  try {
    return await work((text) => {
      if (Date.now() < nextDraw || !process.stderr.isTTY) return;
      nextDraw = Date.now() + REDRAW_MS;
      isShown = true;
      process.stderr.write(`\r\x1b[K${text.slice(0, (process.stderr.columns || 80) - 1)}`);
    });
  } finally {
    if (isShown) process.stderr.write('\r\x1b[K');
  }
}
