import { UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { folderOf } from './files.ts';
import type { Source } from './source.ts';

/** Names by which a web framework hands back the project's own objects. */
const PROXY = /^flask\w*\.(g|current_user)$/;

export function lowerImport(source: Source, node: SyntaxNode): void {
  const { b } = source;
  for (const { name, alias, line } of importedNames(node)) {
    const module = b.imported(b.module(name), line);
    const top = name.split('.', 1)[0] as string;
    if (alias) bindImport(source, alias, name, module);
    else bindImport(source, top, top, b.module(top));
  }
}

export function lowerFromImport(source: Source, node: SyntaxNode): void {
  const { b } = source;
  const specifier = dotted(node.field('module_name'));
  if (!specifier) return;
  const module = b.imported(b.module(specifier), node.line);
  if (node.child('wildcard_import')) {
    // A later import hides an earlier one.
    b.opens.unshift(module);
    b.reexports.unshift(module);
  }
  const prefix = specifier.endsWith('.') ? specifier : `${specifier}.`;
  const isOwn = isOwnPackage(source.path, specifier);
  for (const { name, alias, line } of importedNames(node)) {
    // A package that asks itself for a name it does not have yet gets its submodule.
    const isSubmodule = isOwn && !b.isBound(name);
    const value = isSubmodule ? b.module(prefix + name) : b.member(module, name);
    const imported = b.imported(value, line);
    bindImport(
      source,
      alias ?? name,
      prefix + name,
      PROXY.test(prefix + name) ? b.union([imported, UNKNOWN]) : imported,
    );
  }
}

function isOwnPackage(path: string, specifier: string): boolean {
  if (!/(^|\/)__init__\.pyi?$/.test(path)) return false;
  return specifier === '.' || `/${folderOf(path)}`.endsWith(`/${specifier.replaceAll('.', '/')}`);
}

function bindImport(source: Source, name: string, origin: string, value: Expr): void {
  const { frame } = source;
  source.origins.set(name, origin);
  frame.defined.add(name);
  source.b.bind(name, value, frame.outerNames.get(name) === 'global' ? { scope: 'file', adds: true } : {});
}

function importedNames(statement: SyntaxNode): { name: string; alias: string | undefined; line: number }[] {
  return statement.fields('name').map((node) => ({
    name: dotted(node.field('name') ?? node),
    alias: node.field('alias')?.text,
    line: node.line,
  }));
}

function dotted(node: SyntaxNode | undefined): string {
  return node?.text.replace(/[\s\\]/g, '') ?? '';
}
