// Method calls and their blocks.
import { OUTSIDE, UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { lowerExamples } from './examples.ts';
import { expandMacro } from './macros.ts';
import { literalName, type Source, yieldKey } from './source.ts';

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

/** What every object or class has, unless the project says otherwise. */
const KERNEL = words(`require require_relative autoload include prepend extend attr_reader attr_writer attr_accessor
  private protected public module_function private_constant private_class_method alias_method define_method raise fail
  puts print p warn format sprintf loop lambda proc block_given? catch throw sleep exit abort system Array String Integer
  Float nil? is_a? kind_of? instance_of? respond_to? frozen? object_id instance_variable_get instance_variable_set
  to_s inspect hash send public_send __send__ method class freeze dup clone tap then itself`);
const KEEPS_RECEIVER = words('freeze dup clone tap itself presence');
const PASSES_RECEIVER = words('tap then yield_self');
const NAMES_METHOD = words('send public_send __send__ method try');
const MAPS = words('map collect filter_map map!');

export function lowerCall(source: Source, node: SyntaxNode): Expr {
  const { b } = source;
  const receiverNode = node.field('receiver');
  const method = node.field('method');
  const name = method?.text ?? 'call';
  if (!receiverNode || receiverNode.text === 'RSpec') {
    if (lowerExamples(source, name, node)) return UNKNOWN;
    expandMacro(source, name, node);
  }
  const line = method?.line ?? node.line;
  const receiver = receiverNode ? source.lower(receiverNode) : source.self;
  const argumentNodes = node.field('arguments')?.children ?? [];
  const args = argumentNodes.map((argument) => source.lower(argument));
  const result =
    method?.type === 'super' ? lowerSuper(source, node) : send(source, receiverNode && receiver, name, line);

  const target = NAMES_METHOD.has(name) ? literalName(argumentNodes[0]) : undefined;
  if (target)
    return name === 'method' ? b.used(b.member(receiver, target), line) : send(source, receiver, target, line);
  const yielded = (position: number): Expr => {
    if (PASSES_RECEIVER.has(name)) return receiver;
    if (name === 'each_with_object' && position === 1) return args[0] ?? UNKNOWN;
    if (name === 'new') return b.member(result, yieldKey('initialize', position));
    return b.member(receiver, yieldKey(name, position));
  };
  const symbol =
    argumentNodes.at(-1)?.type === 'block_argument' ? literalName(argumentNodes.at(-1)?.firstChild) : undefined;
  const block = node.field('block');
  const given = symbol ? send(source, yielded(0), symbol, line) : block && lowerBlock(source, block, yielded);
  if (given !== undefined && MAPS.has(name)) return source.container('Array', given);
  if (name === 'Array' && !receiverNode) return source.container('Array', source.elementOf(args[0] ?? UNKNOWN));
  if (name === 'class' && receiverNode?.type === 'self') return source.place.owner?.named ?? UNKNOWN;
  return KEEPS_RECEIVER.has(name) ? receiver : result;
}

/** Records a call. Without a receiver, it goes to `self`. */
export function send(source: Source, receiver: Expr | undefined, name: string, line: number): Expr {
  const { b } = source;
  if (name === 'new' && (receiver !== undefined || source.place.isStatic))
    return b.called(b.construct(receiver ?? source.self), line);
  const member = receiver === undefined ? source.ownMethod(name) : b.member(receiver, name);
  return b.called(b.call(KERNEL.has(name) ? b.first(member, OUTSIDE) : member), line);
}

export function lowerSuper({ b, place: { owner, method, isStatic } }: Source, node: SyntaxNode): Expr {
  if (!owner || !method) return UNKNOWN;
  const bases = (b.declaration(owner.body).bases ?? []).map((base) => (isStatic ? b.classOf(base) : base));
  const [first = UNKNOWN, ...others] = bases.map((base) => b.member(base, method.name));
  return b.called(b.call(b.first(first, ...others)), node.line);
}

/** Gives the block's value. */
export function lowerBlock(source: Source, block: SyntaxNode, yielded: (position: number) => Expr): Expr {
  const { b } = source;
  const lower = (): Expr => {
    const parameters = block.field('parameters')?.children ?? [];
    for (const [position, parameter] of parameters.entries()) {
      const names = parameter.type === 'identifier' ? [parameter] : parameter.descendants('identifier');
      for (const name of names) source.declareLocal(name.text, name.is(parameter) ? yielded(position) : UNKNOWN);
    }
    if (parameters.length === 0) source.declareLocal('_1', yielded(0));
    return source.lower(block.field('body'));
  };
  return source.at({ locals: new Set(source.place.locals) }, () => b.branch(() => b.block(lower)));
}
