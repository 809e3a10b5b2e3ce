import useSWR, { type SWRConfiguration, type SWRResponse } from 'swr';
import type { Answer } from '../src/questions/answer.ts';
import { inProject, type Params, useParams } from './address.ts';
import { token } from './shell/token.ts';

export class ApiError extends Error {
  /** Zero when the server was not reached. */
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

export interface CallOptions {
  /** POST where there is a body, and else GET. */
  method?: string;
  body?: object;
  signal?: AbortSignal;
}

function unreachable(error: unknown): never {
  if (error instanceof DOMException && error.name === 'AbortError') throw error;
  throw new ApiError('The connection to Codelore was lost. Is “codelore serve” still running?', 0);
}

async function send(url: string, { method, body, signal }: CallOptions): Promise<Response> {
  const response = await fetch(url, {
    method: method ?? (body ? 'POST' : 'GET'),
    headers: { Authorization: `Bearer ${token.get()}`, ...(body && { 'Content-Type': 'application/json' }) },
    body: body && JSON.stringify(body),
    signal,
  }).catch(unreachable);
  if (response.ok) return response;
  // A proxy's failure is not JSON.
  const { error } = await response.json().catch(() => ({ error: `The server answered ${response.status}.` }));
  throw new ApiError(error, response.status);
}

/** Make `url` with `inProject`. A failure is an `ApiError`, worded for the user. */
export async function call<Result>(url: string, options: CallOptions = {}): Promise<Result> {
  return (await send(url, options)).json().catch(unreachable);
}

/** The lines of JSON that a route streams. */
export async function* callForLines<Line>(url: string, options: CallOptions = {}): AsyncGenerator<Line> {
  const { body } = await send(url, options);
  const reader = (body as NonNullable<typeof body>).pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (;;) {
    const { done, value } = await reader.read().catch(unreachable);
    if (done) return;
    const lines = (unfinished + value).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines) yield JSON.parse(line);
  }
}

export type Loaded<Data> = SWRResponse<Data, ApiError>;

/** What a GET route says about the open project. No path asks nothing. */
export function useApi<Data>(path: string | undefined, params: Params = {}, options?: SWRConfiguration): Loaded<Data> {
  useParams();
  return useSWR<Data, ApiError>(path && inProject(path, params), (url: string) => call<Data>(url), options);
}

export const QUESTIONS = '/api/questions/';
export type DataOf<Question extends { ask(...args: never[]): unknown }> = Awaited<ReturnType<Question['ask']>>;
export type Answered<Data> = Data & Pick<Answer, 'evidence' | 'text'>;

/** An answer that is asked for again whenever the graph changes. No input asks nothing. */
export function useQuestion<Data>(
  name: string,
  input: Params | undefined,
  options?: SWRConfiguration,
): Loaded<Answered<Data>> {
  return useApi(input && QUESTIONS + name, input, options);
}
