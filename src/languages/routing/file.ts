// What a framework's rules see of one file, and where they note what they find.
import { symbolId } from '../../graph/ids.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { Extraction } from '../facts.ts';
import type { Mention, Mount, Routing } from '../routes.ts';
import { type Call, chainsIn } from './chains.ts';
import { type Argument, type Dialect, isSign, type Token, tokenize } from './tokens.ts';

export interface Framework {
  dialect: Dialect;
  /** Whether the path `/` below a prefix gives a URL that ends in a slash. Most frameworks give the prefix itself. */
  keepsSlash?: boolean;
  /** A quick test, which most files fail. */
  appliesTo(text: string, path: string): boolean;
  read(file: RouteFile): void;
}

interface Lines {
  line: number;
  endLine: number;
}

const FUNCTION_WORDS = ['function', 'func', 'lambda', 'async', 'fn', 'move', 'delegate'];

export function isInlineFunction(argument: Argument | undefined): boolean {
  const [first] = argument ?? [];
  const startsOne = isSign(first, '|') || (first?.kind === 'word' && FUNCTION_WORDS.includes(first.text));
  return startsOne || argument?.some((token) => isSign(token, '=>')) === true;
}

export class RouteFile {
  readonly tokens: Token[];
  readonly nodes: readonly GraphNode[];

  constructor(
    readonly path: string,
    readonly text: string,
    private readonly framework: Framework,
    readonly extraction: Extraction,
    private readonly routing: Routing,
  ) {
    this.tokens = tokenize(text, framework.dialect);
    this.nodes = extraction.nodes;
  }

  /** The innermost symbol around a line, among those that `accept` takes. */
  nodeAt(line: number, accept: (node: GraphNode) => boolean = () => true): GraphNode | undefined {
    return this.nodes.findLast((node) => node.line <= line && line <= node.endLine && accept(node));
  }

  /** Returns its key. */
  router(line: number, prefix = ''): string {
    const key = `${this.path}#${this.routing.routers.length}`;
    this.routing.routers.push({
      key,
      prefix,
      home: this.nodeAt(line, ({ kind }) => kind === 'Function')?.id ?? this.path,
    });
    return key;
  }

  /** A new router within another. */
  below(parent: string, prefix: string | undefined, line: number): string {
    const key = this.router(line, prefix);
    this.mount(parent, '', { key });
    return key;
  }

  constant(name: string, path: string): void {
    this.routing.constants.push([name, path]);
  }

  alias(key: string, named: Mention | undefined): void {
    if (named) this.routing.aliases.push({ key, named });
  }

  mount(
    parent: string,
    prefix: string | undefined,
    child: Mount<Mention>['child'] | undefined,
    replaces?: boolean,
  ): void {
    if (child) this.routing.mounts.push({ parent, prefix: prefix ?? '', child, replaces });
  }

  /** A route whose handler is named elsewhere, or is the symbol that it decorates. */
  route(router: string, method: string, path: string, { line, endLine }: Lines, handler: Mention | undefined): void {
    this.routing.routes.push({ router, method, path: this.ownPath(path), line, endLine, handler });
  }

  /** A route that a call declares. All that its arguments name or call counts as the route's own code. */
  routeCall(router: string, method: string, path: string, call: Call, handler = call.args.at(-1)): void {
    const { line, endLine } = call;
    this.routing.routes.push({
      router,
      method,
      path: this.ownPath(path),
      line,
      endLine,
      handler: this.mention(handler),
      owner: this.nodeAt(line)?.id ?? this.path,
    });
  }

  mentionOf(node: GraphNode | undefined): Mention | undefined {
    const localId = node?.id.slice(symbolId(this.path, '').length);
    return node && { declaration: this.extraction.facts.declarations.findIndex((each) => each.localId === localId) };
  }

  /** What an argument names. In `wrap(handler)` that is the handler, and in `make()` the function. */
  mention(argument: Argument | undefined): Mention | undefined {
    const [chain] = isInlineFunction(argument) ? [] : chainsIn(argument ?? []);
    if (!chain) return undefined;
    const wrapped = chain.calls[0]?.args.map((inner) => this.mention(inner)).find(Boolean);
    const names = chain.names.filter((name) => name !== 'as_view' && name !== 'class');
    const own = this.named(names.at(-1) ?? '', chain.first.line, chain.calls[0]?.line);
    return chain.names.at(-1) === 'as_view' || !wrapped ? own : { ...wrapped, otherwise: own };
  }

  named(name: string, line: number, lastLine = line): Mention | undefined {
    const expr = this.extraction.referenceTo(name, line) ?? this.extraction.referenceTo(name, lastLine);
    return expr === undefined ? undefined : { expr };
  }

  private ownPath(path: string): string {
    return path === '/' && !this.framework.keepsSlash ? '' : path;
  }
}
