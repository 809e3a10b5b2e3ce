import type { Argument } from 'oxc-parser';
import { OUTSIDE, UNKNOWN } from '../../expressions.ts';
import type { Expr } from '../../facts.ts';
import { pascalCase } from '../components/markup.ts';
import { INDEXED, REGISTERED_COMPONENTS } from '../keys.ts';
import type { Lowering } from './lowering.ts';
import { inherit } from './prototypes.ts';

type Result = (cx: Lowering, first: Expr, all: Expr[]) => Expr;

/** Well-known functions whose results the library outline cannot express. */
const RESULTS = new Map(
  Object.entries<Result>({
    'Object.assign': (cx, _, all) => cx.b.union(all),
    'Object.freeze': (_, first) => first,
    'Object.seal': (_, first) => first,
    'Object.create': (cx, first) => cx.b.type(cx.b.ref(cx.b.declare({ kind: 'class', name: '', bases: [first] }))),
    'Object.values': (cx, first) => cx.builtIn('Array', cx.member(first, INDEXED)),
    'Object.keys': (cx) => cx.builtIn('Array', OUTSIDE),
    'Object.entries': (cx, first) =>
      cx.builtIn('Array', cx.b.tuple(cx.b.global('Array'), [OUTSIDE, cx.member(first, INDEXED)])),
    'Promise.resolve': (cx, first) => cx.builtIn('Promise', cx.awaited(first)),
    'Promise.race': (cx, first) => cx.builtIn('Promise', cx.awaited(cx.elementOf(first))),
    'Promise.all': (cx, first) => {
      const items = [0, 1, 2, 3].map((position) => cx.awaited(cx.b.item(first, position, cx.elementOf(first))));
      return cx.builtIn('Promise', cx.b.tuple(cx.b.global('Array'), items));
    },
    'JSON.parse': () => UNKNOWN,
    Proxy: (_, target) => target,
    defineStore: piniaStore,
    defineAsyncComponent: lazyComponent,
    lazy: lazyComponent,
    'React.lazy': lazyComponent,
    dynamic: lazyComponent,
  }),
);

/** Notes what a call of a well-known function does, and gives its result if that is known. */
export function knownCall(cx: Lowering, callee: string, nodes: readonly Argument[], args: Expr[]): Expr | undefined {
  const [name] = nodes;
  const [first = UNKNOWN, second] = args;
  if (second !== undefined && name?.type === 'Literal' && callee.endsWith('.component'))
    cx.b.publish(REGISTERED_COMPONENTS, pascalCase(String(name.value)), second);
  inherit(cx, callee, nodes, args);
  return RESULTS.get(callee)?.(cx, first, args);
}

function lazyComponent(cx: Lowering, load: Expr): Expr {
  const loaded = cx.awaited(cx.b.call(load));
  return cx.b.first(cx.member(loaded, 'default'), loaded);
}

/** A function that gives the store: what its set-up returns, or else its actions and its state. */
function piniaStore(cx: Lowering, _: Expr, all: Expr[]): Expr {
  const { b } = cx;
  const definition = all.at(-1) ?? UNKNOWN;
  const fromOptions = b.union([cx.member(definition, 'actions'), b.call(cx.member(definition, 'state'))]);
  return b.ref(b.declare({ kind: 'function', name: '', inferred: b.first(b.call(definition), fromOptions) }));
}
