import type { Answer, Request } from '../questions/answer.ts';

export interface AskOptions {
  /** Takes one line about long work, such as a first build. */
  onProgress?(text: string): void;
  /** Keeps the project open for later questions, as a server wants. */
  keepOpen?: boolean;
}

/** The one way in which every front end asks a question. */
export async function ask(request: Request, options: AskOptions = {}): Promise<Answer> {
  return (await import('../project/ask.ts')).askHere(request, options);
}
