// What standard functions give, where that follows from protocols or from the text of their arguments.

import type { FactsBuilder } from '../builder.ts';
import { OUTSIDE, UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { tableOf } from '../syntax/tables.ts';
import { lowerType } from './annotations.ts';
import { abstractOf, containerOf, elementOf, invoke, tupleOf } from './protocols.ts';
import type { Source } from './source.ts';
import { stringValue } from './text.ts';

interface Call {
  source: Source;
  b: FactsBuilder;
  /** Of the positional arguments. */
  values: readonly Expr[];
  nodes: readonly SyntaxNode[];
  line: number;
}

type Rule = (call: Call) => Expr | undefined;

const argument = ({ values }: Call, index = 0): Expr => values[index] ?? UNKNOWN;
const item = (call: Call, index = 0): Expr => elementOf(call.b, argument(call, index), call.line);
const iterator = ({ b }: Call, each: Expr): Expr => abstractOf(b, 'Iterator', each);

function collects(container: string): Rule {
  return (call) => containerOf(call.b, container, item(call));
}

function asks(method: string): Rule {
  return (call) => {
    invoke(call.b, argument(call), method, [], call.line);
    return OUTSIDE;
  };
}

function lowerSuper({ source, b }: Call): Expr | undefined {
  const owner = source.frame.nearestClass;
  return owner && b.super(owner.declaration);
}

function lowerGetattr(call: Call): Expr | undefined {
  const { b, values, nodes, line } = call;
  const name = stringValue(nodes[1]);
  return name ? b.union([b.used(b.member(argument(call), name), line), ...values.slice(2)]) : UNKNOWN;
}

function lowerImport({ b, nodes, line }: Call): Expr {
  const name = stringValue(nodes[0]);
  return name ? b.imported(b.module(name), line) : UNKNOWN;
}

const RULES: [names: string, rule: Rule][] = [
  ['super', lowerSuper],
  ['type', (call) => (call.nodes.length === 1 ? call.b.classOf(argument(call)) : UNKNOWN)],
  ['getattr', lowerGetattr],
  ['list sorted', collects('list')],
  ['tuple', collects('tuple')],
  ['set frozenset', collects('set')],
  ['iter reversed', (call) => iterator(call, item(call))],
  ['filter', (call) => iterator(call, item(call, 1))],
  ['map', (call) => iterator(call, call.b.call(argument(call), [item(call, 1)]))],
  ['enumerate', (call) => iterator(call, tupleOf(call.b, [OUTSIDE, item(call)]))],
  [
    'zip itertools.zip_longest itertools.product',
    (call) =>
      iterator(
        call,
        tupleOf(
          call.b,
          call.values.map((_, index) => item(call, index)),
        ),
      ),
  ],
  ['itertools.chain.from_iterable', (call) => iterator(call, elementOf(call.b, item(call)))],
  [
    'next',
    (call) => call.b.union([invoke(call.b, argument(call), '__next__', [], call.line), ...call.values.slice(1)]),
  ],
  ['min max', (call) => (call.values.length > 1 ? call.b.union(call.values) : item(call))],
  ['random.choice heapq.heappop', item],
  ['abs', (call) => invoke(call.b, argument(call), '__abs__', [], call.line)],
  ...['len', 'str', 'repr', 'int', 'float', 'bool', 'hash'].map((name): [string, Rule] => [name, asks(`__${name}__`)]),
  ['isinstance issubclass hasattr callable any all range open bytes bytearray chr ord format', () => OUTSIDE],
  ['object.__new__', (call) => call.b.call(argument(call))],
  ['property functools.cached_property', (call) => call.b.call(argument(call))],
  ['staticmethod classmethod copy.copy copy.deepcopy dataclasses.replace weakref.proxy', argument],
  ['functools.partial functools.partialmethod functools.update_wrapper functools.cache', argument],
  ['typing.cast typing_extensions.cast', ({ source, nodes }) => lowerType(source, nodes[0])],
  ['importlib.import_module pytest.importorskip', lowerImport],
];

/** By `Source.originOf` the callee. */
export const STANDARD_CALLS: ReadonlyMap<string, Rule> = tableOf(RULES);
