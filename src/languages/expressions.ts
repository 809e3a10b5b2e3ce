// The operators of `FileFacts.code`. The builder's methods of the same names say what each means.
import type { Expr } from './facts.ts';

/** An enum, because the bundler writes its members out as numbers, and a `switch` on those is one jump. */
export enum Op {
  Unknown = 0,
  Outside = 1,
  Nothing = 2,
  // Operators whose first operand is a declaration.
  Declaration = 3,
  Self = 4,
  Super = 5,
  // Operators whose first operand is a string.
  Name = 6,
  Global = 7,
  Module = 8,
  Namespace = 9,
  Member = 10,
  Keyword = 11,
  Unwrap = 12,
  // Operators whose first operand is a number.
  Item = 13,
  Expected = 14,
  ParameterOf = 15,
  // Operators on expressions alone.
  Call = 16,
  New = 17,
  Spread = 18,
  Type = 19,
  Apply = 20,
  Union = 21,
  First = 22,
  Tuple = 23,
  ClassOf = 24,
  Narrow = 25,
  Exclude = 26,
  Guard = 27,
  /** A link to something bound further on, which may lead back here. */
  Later = 28,
}

export const takesDeclaration = (op: number): boolean => op >= Op.Declaration && op <= Op.Super;
export const takesString = (op: number): boolean => op >= Op.Name && op <= Op.Unwrap;
/** Whether the first operand is something other than an expression. */
export const takesLiteral = (op: number): boolean => op >= Op.Declaration && op <= Op.ParameterOf;

/** Every file's code starts with these three, so they are the same everywhere. */
export const CONSTANTS: readonly number[] = [Op.Unknown, 0, Op.Outside, 0, Op.Nothing, 0];
/** Could be anything, the project's own types included. */
export const UNKNOWN: Expr = 0;
/** Certainly not of the project, as a number or a string is. */
export const OUTSIDE: Expr = 2;
/** No value, as `null` is. It drops out of a union. */
export const NOTHING: Expr = 4;

export enum ReferenceKind {
  /** A call or construction that is written out. */
  Call = 0,
  /** A call that an operator or a protocol implies. It is linked where it resolves, and otherwise ignored. */
  ImpliedCall = 1,
  /** A name or member that is read as a value. */
  Use = 2,
  /** A name or member that stands for a type. */
  Type = 3,
  /** A module, or a member of one that may be a submodule. */
  Import = 4,
}

/** The keyword of an argument that goes to the last parameter, whatever its name, as a trailing closure does. */
export const LAST_PARAMETER = '<last>';

/** The key of a method, in a language where a field may have the same name. */
export const methodKey = (name: string): string => `${name}()`;
/** The key of a member that only the class itself has, in a language where its instances may have a namesake. */
export const staticKey = (key: string): string => `static ${key}`;
export const nameOfKey = (key: string): string => (key.endsWith('()') ? key.slice(0, -2) : key);

/** Where a language's structural interfaces are published, under each of their own members' keys. */
export const structuralNamespace = (family: string): string => `${family} interfaces`;

export const opOf = (code: ArrayLike<number>, expr: Expr): number => code[expr] as number;
export const operandCount = (code: ArrayLike<number>, expr: Expr): number => code[expr + 1] as number;
export const operand = (code: ArrayLike<number>, expr: Expr, index: number): number => code[expr + 2 + index] as number;
