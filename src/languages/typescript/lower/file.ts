import type { Program } from 'oxc-parser';
import { FactsBuilder, FILE } from '../../builder.ts';
import type { Expr, Extraction } from '../../facts.ts';
import { typescript } from '../index.ts';
import { BUILT_INS, GLOBALS } from '../keys.ts';
import { tooDeep } from '../nesting.ts';
import { finishCommonJs } from './assignments.ts';
import { lowerDefinition, lowerExpression } from './expressions.ts';
import { bindDocImports } from './jsdoc.ts';
import { type FileInfo, type Grammar, Lowering } from './lowering.ts';
import { lowerModule, publishGlobal } from './modules.ts';
import { findConstructors } from './prototypes.ts';
import type { Source } from './source.ts';
import { lowerStatement } from './statements.ts';
import { lowerType } from './types.ts';

const grammar: Grammar = {
  expression: lowerExpression,
  definition: lowerDefinition,
  statement: lowerStatement,
  type: lowerType,
};

export function lowerFile(file: FileInfo, source: Source, lowerBody: (cx: Lowering) => void): Extraction {
  const b = new FactsBuilder(file.path, file.language);
  b.opens.push(b.module(BUILT_INS), b.namespace(GLOBALS));
  try {
    lowerBody(new Lowering(file, b, source, grammar));
    return b.finish();
  } catch (error) {
    throw error instanceof RangeError ? tooDeep() : error;
  }
}

export function lowerProgram(cx: Lowering, program: Program): void {
  if (cx.isJavaScript) bindDocImports(cx);
  findConstructors(cx);
  const { b, file } = cx;
  const unexported: [string, Expr][] = [];
  lowerModule(cx, program.body, FILE, (name, value) => unexported.push([name, value]));
  finishCommonJs(cx);

  const isModule =
    cx.commonJs.isUsed ||
    /\.[cm][jt]s$/.test(file.path) ||
    program.body.some(({ type }) => /^(?:Import|Export)/.test(type));
  for (const [name, value] of unexported) {
    // A script's declarations are globals, and a declaration file exports even those that it does not mark.
    if (!isModule && !typescript.isTestFile(file.path)) publishGlobal(cx, name, value);
    else if (file.dialect === 'dts') b.addMember(FILE, name, value);
  }
}
