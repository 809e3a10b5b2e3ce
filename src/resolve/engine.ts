import type { Expr } from '../languages/facts.ts';
import type { Files } from './files.ts';
import type { Memo, Table } from './memo.ts';
import type { SourceFile, Value } from './values.ts';

/** What the parts of the resolver share. The three methods evaluate an expression of another declaration. */
export interface Engine {
  files: Files;
  memo: Memo;
  /** By namespace and key. */
  published: Table<string, Value>;
  /** What it names. A variable stays a variable. */
  named(file: SourceFile, expr: Expr): Value;
  /** Its value, for a type or the like that is written out. */
  declared(file: SourceFile, expr: Expr): Value;
  /** Its value, for what a body assigns or returns. */
  inferred(file: SourceFile, expr: Expr): Value;
}

export interface Argument {
  keyword?: string;
  isSpread?: boolean;
  /** Its own type may depend on the parameter that takes it, as a callback's does. */
  isContextual?: boolean;
  value(): Value;
}
