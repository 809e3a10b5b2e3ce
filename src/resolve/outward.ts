// Which of a file's outward facts an edit changed. Line numbers, and whatever stays within a body, are not among them.
import { posix } from 'node:path';
import { operand, operandCount, opOf, takesDeclaration, takesLiteral, takesString } from '../languages/expressions.ts';
import type { Declaration, Expr, FileFacts } from '../languages/facts.ts';
import { folderName, inferredName, keyOf, manifestsName, namespaceUnit, PATHS_UNIT, WILDCARDS } from './keys.ts';

export function changedKeys(before: FileFacts | undefined, after: FileFacts | undefined): number[] {
  const keys: number[] = [];
  const [old, current] = [outwardFacts(before), outwardFacts(after)];
  for (const [ours, theirs] of [
    [old, current],
    [current, old],
  ] as const)
    for (const [unit, names] of ours)
      for (const [name, text] of names) if (theirs.get(unit)?.get(name) !== text) keys.push(keyOf(unit, name));
  return keys;
}

/** What changes when a source file comes or goes, or a manifest does or is edited. */
export function pathKeys(path: string): number[] {
  const names = [path, manifestsName(posix.basename(path))];
  for (let folder = posix.dirname(path); folder !== '.' && folder !== '/'; folder = posix.dirname(folder))
    names.push(folderName(folder));
  return names.map((name) => keyOf(PATHS_UNIT, name));
}

/** A text for each name in each unit, which differs whenever what a reader of that name could learn differs. */
function outwardFacts(facts: FileFacts | undefined): Map<string, Map<string, string>> {
  const units = new Map<string, Map<string, string>>();
  if (!facts) return units;
  function add(unit: string, name: string, text: string): void {
    const names = units.get(unit) ?? new Map<string, string>();
    units.set(unit, names.set(name, `${names.get(name) ?? ''}${text};`));
  }

  const { path, declarations, opens, reexports, wildcardKeys, published } = facts;
  const labels = labelsOf(declarations);
  const fresh = (): Describer => new Describer(facts, labels);
  for (const [index, declaration] of declarations.entries()) {
    const { kind, name, members = {}, inferred } = declaration;
    if (!name && kind !== 'file') continue;
    for (const [key, expr] of Object.entries(members)) add(path, key, `${labels[index]}.${fresh().expression(expr)}`);
    if (!name) continue;
    add(path, name, fresh().shape(declaration));
    add(path, inferredName(name), fresh().expression(inferred));
  }
  add(path, WILDCARDS, `${fresh().list(opens)} ${fresh().list(reexports)} ${wildcardKeys}`);
  for (const [namespace, table] of Object.entries(published))
    for (const [key, expr] of Object.entries(table))
      add(namespaceUnit(namespace), key, `${path} ${facts.isVariant} ${fresh().expression(expr)}`);
  return units;
}

/** Names each declaration by its place among its namesakes, which other edits leave alone. */
function labelsOf(declarations: readonly Declaration[]): string[] {
  const counts = new Map<string, number>();
  return declarations.map(({ name }) => {
    const count = counts.get(name) ?? 0;
    counts.set(name, count + 1);
    return `${name}#${count}`;
  });
}

/** Writes expressions out. It stops at named declarations, which have keys of their own, and enters anonymous ones. */
class Describer {
  private readonly seen = new Map<Expr, number>();

  constructor(
    private readonly facts: FileFacts,
    private readonly labels: readonly string[],
  ) {}

  shape(declaration: Declaration): string {
    const { members, bases, typeParameters, convertsTo, parameters, type, inferred, guard, becomes, ...rest } =
      declaration;
    const { extends: extended, ...flags } = rest;
    const singles = [type, guard, becomes, extended].map((expr) => this.expression(expr));
    const lists = [bases, typeParameters, convertsTo].map((exprs) => exprs && this.list(exprs));
    const typed = parameters?.map((each) =>
      [each.name, each.optional, each.rest, this.expression(each.type), this.expression(each.all)].join(),
    );
    // What satisfies a structural interface depends on all of its keys, and not on one.
    const keys = declaration.structural ? Object.keys(members ?? {}) : [];
    const defined = Object.entries(flags).filter(([, value]) => value !== undefined);
    return [defined.sort(), singles, lists, typed, keys].join('|');
  }

  list(exprs: readonly Expr[]): string {
    return `[${exprs.map((expr) => this.expression(expr)).join()}]`;
  }

  expression(expr: Expr | undefined): string {
    if (expr === undefined) return '';
    const earlier = this.seen.get(expr);
    if (earlier !== undefined) return `@${earlier}`;
    this.seen.set(expr, this.seen.size);
    const op = opOf(this.facts.code, expr);
    const parts: string[] = [];
    for (let index = 0; index < operandCount(this.facts.code, expr); index++) {
      const next = operand(this.facts.code, expr, index);
      parts.push(index === 0 && takesLiteral(op) ? this.literal(op, next) : this.expression(next));
    }
    return `${op}(${parts.join()})`;
  }

  private literal(op: number, value: number): string {
    if (takesString(op)) return JSON.stringify(this.facts.strings[value]);
    if (!takesDeclaration(op)) return String(value);
    const declaration = this.facts.declarations[value] as Declaration;
    if (declaration.name) return this.labels[value] as string;
    const members = Object.entries(declaration.members ?? {}).map(([key, expr]) => `${key}:${this.expression(expr)}`);
    return `{${this.shape(declaration)} ${members.join()} ${this.expression(declaration.inferred)}}`;
  }
}
