// Follows routers through variables and chains of calls, for the frameworks that build them so.

import type { Mention, Mount } from '../routes.ts';
import { type Call, type Chain, chainsIn, receiverOf } from './chains.ts';
import type { RouteFile } from './file.ts';
import { type Argument, isGroup, type Token } from './tokens.ts';

export interface RouterRules {
  /** The prefix of the router that a chain's first call makes, if it makes one. */
  creates(chain: Chain): string | undefined;
  /** Whether a receiver that this file did not make, such as a parameter or an import, is a router. */
  isRouter(receiver: string, call: Call | undefined, chain: Chain): boolean;
  /** Notes what one call on a router does, and returns the router that it gives, if that is another. */
  step(call: Call, router: string, follower: Follower, chain: Chain): string | undefined;
  /** Hears of each chain that is not on a router. */
  other?(chain: Chain, follower: Follower): void;
}

export class Follower {
  private readonly results = new Map<Token, string | undefined>();
  private readonly scopes = [new Map<string, string>()];
  private readonly bodies = new Map<Token, string>();

  constructor(
    readonly file: RouteFile,
    private readonly rules: RouterRules,
  ) {}

  /** The router that a surrounding call has given its callback, as `Route::group` does. */
  get around(): string | undefined {
    return this.lookUp('');
  }

  follow(tokens: readonly Token[] = this.file.tokens): void {
    const chains = new Map(chainsIn(tokens).map((chain) => [chain.first, chain]));
    for (const token of tokens) {
      const chain = chains.get(token);
      if (chain) this.routerOf(chain);
      if (token.kind === 'group') this.enter(token);
    }
  }

  /** Within the body of this callback, its first parameter and `around` are the router. */
  enclose(callback: Argument | undefined, router: string): void {
    const body = callback?.findLast(({ kind }) => kind === 'group');
    if (body) this.bodies.set(body, router);
    const parameter = callback?.find((token) => isGroup(token, '('))?.inner[0];
    if (parameter) this.scopes.at(-1)?.set(parameter.text, router);
  }

  /** The router of this file that an argument gives. */
  routerIn(argument: Argument | undefined): string | undefined {
    const [chain] = chainsIn(argument ?? []);
    return chain && this.routerOf(chain);
  }

  /** An argument as something to mount: a router of this file, or whatever it names. */
  child(argument: Argument | undefined): Mount<Mention>['child'] | undefined {
    const key = this.routerIn(argument);
    if (key) return { key };
    const [chain] = chainsIn(argument ?? []);
    const named = chain && this.file.named(chain.names.at(-1) ?? '', chain.first.line, chain.calls[0]?.line);
    return named && { named };
  }

  private enter(group: Token): void {
    const isScope = group.text === '{' || this.bodies.has(group);
    const given = this.bodies.get(group);
    if (isScope) this.scopes.push(new Map(given ? [['', given]] : []));
    this.follow(group.inner);
    if (isScope) this.scopes.pop();
  }

  private lookUp(name: string): string | undefined {
    return this.scopes.findLast((scope) => scope.has(name))?.get(name);
  }

  private routerOf(chain: Chain): string | undefined {
    if (!this.results.has(chain.first)) this.results.set(chain.first, this.evaluate(chain));
    return this.results.get(chain.first);
  }

  private evaluate(chain: Chain): string | undefined {
    const { calls, first, assignedTo } = chain;
    const prefix = calls.length > 0 ? this.rules.creates(chain) : undefined;
    const start = prefix === undefined ? this.receiver(chain) : this.file.router(first.line, prefix);
    if (!start) {
      this.rules.other?.(chain, this);
      return undefined;
    }
    let router = start;
    for (const call of calls.slice(prefix === undefined ? 0 : 1))
      router = this.rules.step(call, router, this, chain) ?? router;
    if (assignedTo) this.assign(assignedTo, router, first.line);
    return router;
  }

  private receiver(chain: Chain): string | undefined {
    const { file } = this;
    const name = receiverOf(chain);
    const known = name ? this.lookUp(name) : this.around;
    if (known && name) return known;
    if (!this.rules.isRouter(name, chain.calls[0], chain)) return undefined;
    if (this.around) return this.around;
    const router = file.router(chain.first.line);
    file.alias(router, file.named(name.slice(name.lastIndexOf('.') + 1), chain.first.line));
    return router;
  }

  private assign(name: string, router: string, line: number): void {
    // A field outlives the method that sets it.
    (name.includes('.') ? this.scopes[0] : this.scopes.at(-1))?.set(name, router);
    this.file.alias(
      router,
      this.file.mentionOf(this.file.nodeAt(line, (node) => node.kind === 'Variable' && node.name === name)),
    );
  }
}
