import { setTimeout as delay } from 'node:timers/promises';
import { GraphqlResponseError, graphql } from '@octokit/graphql';
import { messageOf, UserError } from '../../platform/errors.ts';
import type { Site } from './site.ts';

export interface ClientOptions {
  site: Site;
  token: string;
  /** Told of each pause for a rate limit. */
  onPause?(seconds: number): void;
  /** Told after each answer. */
  onAnswer?(): void;
  sleep?(milliseconds: number): Promise<unknown>;
}

export interface Query {
  text: string;
  variables?: Record<string, unknown>;
  /** True for a change, which must not be made twice: it is sent again only if a rate limit refused it. */
  once?: boolean;
}

type Headers = Record<string, string | number | undefined>;

/** Why a request gave no usable answer. */
type Failure = { type: 'limited'; headers: Headers } | { type: 'heavy' | 'passing' | 'final'; message: string };

/** GitHub allows 100, but also only a minute of its CPU time each minute. */
const MOST_AT_ONCE = 6;
const MOST_TRIES = 7;
const TIMEOUT_MS = 60_000;
const MINUTE_MS = 60_000;
/** These leave a hole in an otherwise good answer, and would do so again. */
const MISSING = new Set(['NOT_FOUND', 'FORBIDDEN']);

function graphqlFailure({ errors, headers, data }: GraphqlResponseError<unknown>): Failure {
  const message = errors?.[0]?.message ?? 'no reason given';
  if (errors?.some(({ type }) => type?.startsWith('RATE_LIMIT')) || /rate limit/i.test(message))
    return { type: 'limited', headers };
  if (/timeout|timed out|went wrong|resource limit/i.test(message)) return { type: 'heavy', message };
  return { type: data || errors?.[0]?.type === 'SERVICE_UNAVAILABLE' ? 'passing' : 'final', message };
}

function failureOf(error: unknown): Failure {
  if (error instanceof GraphqlResponseError) return graphqlFailure(error);
  const { status, headers = {} } = (error as { response?: { status: number; headers: Headers } }).response ?? {};
  const message = `${status ? `HTTP ${status}, ` : ''}${messageOf(error).split('\n', 1)[0]?.slice(0, 200)}`;
  const isLimit = headers['retry-after'] || headers['x-ratelimit-remaining'] === '0' || /rate limit/i.test(message);
  if (status === 429 || (status === 403 && isLimit)) return { type: 'limited', headers };
  if (status === 502 || status === 504) return { type: 'heavy', message };
  if (status === 401) return { type: 'final', message: 'the token is wrong or has expired' };
  return { type: status && status < 500 ? 'final' : 'passing', message };
}

/** How long GitHub asks us to wait, by its own clock, or undefined if it does not say. */
function askedPause(headers: Headers): number | undefined {
  if (Number(headers['retry-after']) >= 0) return Number(headers['retry-after']) * 1000;
  if (headers['x-ratelimit-remaining'] !== '0' || !headers['x-ratelimit-reset']) return undefined;
  const now = Date.parse(String(headers.date)) || Date.now();
  return Math.max(Number(headers['x-ratelimit-reset']) * 1000 - now, 0) + 1000;
}

/** GitHub's GraphQL API, within its rate limits and through its passing failures. */
export class GitHubClient {
  readonly site: Site;
  /** The points that queries have cost, of those that ask for `rateLimit { cost }`. */
  points = 0;
  /** What GitHub said of the things that it could not show. */
  readonly refusals = new Set<string>();
  readonly #options: ClientOptions;
  readonly #waiting: (() => void)[] = [];
  #running = 0;
  /** A limit holds for the token, so every request waits it out. */
  #pause: Promise<unknown> | undefined;
  /** The headers of an answer that used the last point. */
  #exhausted: Headers | undefined;

  constructor(options: ClientOptions) {
    this.site = options.site;
    this.#options = options;
  }

  /**
   * Asks what `build` gives, which is called again for each try. When GitHub times out, `lighten` is called first, so that
   * the next try can ask for less. A part that is missing or forbidden comes back as null.
   */
  async query<Data>(build: () => Query, lighten?: () => void): Promise<Data> {
    if (this.#running < MOST_AT_ONCE) this.#running++;
    else await new Promise<void>((go) => this.#waiting.push(go));
    try {
      return await this.#persist(build, lighten);
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#running--;
    }
  }

  async #persist<Data>(build: () => Query, lighten?: () => void): Promise<Data> {
    for (let tries = 1; ; tries++) {
      if (this.#exhausted) this.#hold(askedPause(this.#exhausted) ?? MINUTE_MS);
      while (this.#pause) await this.#pause;
      const query = build();
      try {
        return await this.#send<Data>(query);
      } catch (error) {
        const failure = failureOf(error);
        const isFinal = failure.type === 'final' || (query.once && failure.type !== 'limited');
        if (isFinal || tries === MOST_TRIES) throw this.#explain(failure);
        if (failure.type === 'heavy') lighten?.();
        if (failure.type === 'limited') this.#hold(askedPause(failure.headers) ?? MINUTE_MS * 2 ** (tries - 1));
        else await this.#sleep(250 * 2 ** (tries - 1));
      }
    }
  }

  async #send<Data>({ text, variables }: Query): Promise<Data> {
    const noteLimit: typeof fetch = async (...request) => {
      const response = await fetch(...request);
      if (response.ok && response.headers.get('x-ratelimit-remaining') === '0' && !this.#pause) {
        this.#exhausted = Object.fromEntries(response.headers);
      }
      return response;
    };
    const data = await graphql<Data & { rateLimit?: { cost: number } | null }>(text, {
      ...variables,
      baseUrl: this.site.endpoint.replace(/\/graphql$/, ''),
      headers: { authorization: `bearer ${this.#options.token}`, 'user-agent': 'codelore' },
      request: { fetch: noteLimit, signal: AbortSignal.timeout(TIMEOUT_MS) },
    }).catch((error) => {
      if (
        !(error instanceof GraphqlResponseError) ||
        !error.data ||
        !error.errors?.every(({ type }) => MISSING.has(type))
      )
        throw error;
      for (const { message } of error.errors) this.refusals.add(this.#withoutToken(message));
      return error.data;
    });
    if (!data) throw new Error('the answer is not GraphQL');
    this.points += data.rateLimit?.cost ?? 0;
    this.#options.onAnswer?.();
    return data;
  }

  #sleep(milliseconds: number): Promise<unknown> {
    return (this.#options.sleep ?? delay)(milliseconds);
  }

  #hold(milliseconds: number): void {
    this.#exhausted = undefined;
    if (this.#pause) return;
    this.#options.onPause?.(Math.ceil(milliseconds / 1000));
    this.#pause = this.#sleep(milliseconds).finally(() => {
      this.#pause = undefined;
    });
  }

  #withoutToken(text: string): string {
    return text.replaceAll(this.#options.token, '[token]');
  }

  #explain(failure: Failure): UserError {
    const cause = failure.type === 'limited' ? 'its rate limit does not lift' : this.#withoutToken(failure.message);
    return new UserError(`${new URL(this.site.endpoint).host} gave no answer: ${cause}`);
  }
}
