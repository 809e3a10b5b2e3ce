import { CONSTANTS, Op, operand, opOf, ReferenceKind, UNKNOWN } from '../expressions.ts';
import type { Declaration, Expr, Extraction, FileFacts } from '../facts.ts';
import { type Draft, Linker } from './linker.ts';
import { referenceFinder } from './mentions.ts';

/** How many references back a repeat on the same line is looked for. */
const REPEAT_WINDOW = 16;

export interface DraftFacts extends Draft, Omit<FileFacts, 'code' | 'strings' | 'references'> {
  references: readonly number[];
}

/** Links everything that the facts refer to. It changes the draft's declarations in place. */
export function finishFacts(draft: DraftFacts): Pick<Extraction, 'facts' | 'referenceTo'> {
  const linker = new Linker(draft);
  const link = (expr: Expr): Expr => linker.link(expr);
  const references = linkReferences(draft.references, linker);
  for (const declaration of draft.declarations) linkDeclaration(declaration, link);
  for (const table of Object.values(draft.published)) linkTable(table, link);
  const opens = draft.opens.map(link);
  const reexports = draft.reexports.map(link);
  linker.linkForwardTargets();

  const { path, language, declarations, published, wildcardKeys } = draft;
  const code = linker.code.toArray();
  const facts: FileFacts = {
    path,
    language,
    strings: linker.strings,
    code,
    references,
    declarations,
    opens,
    reexports,
    published,
  };
  if (wildcardKeys) facts.wildcardKeys = wildcardKeys;
  const find = referenceFinder(draft);
  return { facts, referenceTo: (name, line) => linker.linkedAs(find(name, line)) };
}

function linkReferences(drafts: readonly number[], linker: Linker): Int32Array {
  const kept = new Int32Array(drafts.length);
  let end = 0;
  for (let at = 0; at < drafts.length; at += 4) {
    const kind = drafts[at] as number;
    const expr = linker.link(drafts[at + 2] as Expr);
    const owner = drafts[at + 1] as number;
    const line = drafts[at + 3] as number;
    // Calls are all kept, because they are counted.
    const isKept =
      kind === ReferenceKind.Call ||
      (mayResolve(kind, expr, linker.code.items) && !isRepeat(kept, end, kind, owner, expr, line));
    if (!isKept) continue;
    kept[end++] = kind;
    kept[end++] = owner;
    kept[end++] = expr;
    kept[end++] = line;
  }
  return kept.slice(0, end);
}

function isRepeat(kept: Int32Array, end: number, kind: number, owner: number, expr: Expr, line: number): boolean {
  const earliest = Math.max(0, end - 4 * REPEAT_WINDOW);
  for (let at = end - 4; at >= earliest && kept[at + 3] === line; at -= 4)
    if (kept[at + 2] === expr && kept[at] === kind && kept[at + 1] === owner) return true;
  return false;
}

/** Most names that are read are locals that hold a result, and so name no symbol. */
function mayResolve(kind: number, expr: Expr, code: Int32Array): boolean {
  if (expr < CONSTANTS.length) return false;
  const op = opOf(code, expr);
  if (kind === ReferenceKind.ImpliedCall) return mayResolve(ReferenceKind.Use, operand(code, expr, 0), code);
  if (op === Op.Member) return operand(code, expr, 1) !== UNKNOWN;
  return mayName(op);
}

function mayName(op: number): boolean {
  const isChoice = op === Op.Union || op === Op.First || op === Op.Narrow || op === Op.Later;
  return isChoice || op === Op.Declaration || op === Op.Global || op === Op.Module || op === Op.Apply;
}

function linkDeclaration(declaration: Declaration, link: (expr: Expr) => Expr): void {
  const { members, bases, typeParameters, convertsTo, parameters, type, inferred, guard, becomes } = declaration;
  if (members) linkTable(members, link);
  if (bases) declaration.bases = bases.map(link);
  if (typeParameters) declaration.typeParameters = typeParameters.map(link);
  if (convertsTo) declaration.convertsTo = convertsTo.map(link);
  if (parameters)
    declaration.parameters = parameters.map(({ name, type, optional, rest, all }) => ({
      name,
      type: link(type),
      optional: optional || undefined,
      rest: rest || undefined,
      all: all && link(all),
    }));
  if (type !== undefined) declaration.type = link(type);
  if (inferred !== undefined) declaration.inferred = type === undefined ? link(inferred) : undefined;
  if (guard !== undefined) declaration.guard = link(guard);
  if (becomes !== undefined) declaration.becomes = link(becomes);
  if (declaration.extends !== undefined) declaration.extends = link(declaration.extends);
}

function linkTable(table: Record<string, Expr>, link: (expr: Expr) => Expr): void {
  for (const key of Object.keys(table)) table[key] = link(table[key] as Expr);
}
