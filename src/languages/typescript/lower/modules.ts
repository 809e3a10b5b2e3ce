// The top level of a file or namespace: imports, exports, and the declarations that they name.
import type {
  ExportDefaultDeclaration,
  ExportNamedDeclaration,
  Expression,
  ImportDeclaration,
  ModuleExportName,
  Statement,
  StringLiteral,
  TSGlobalDeclaration,
  TSImportEqualsDeclaration,
  TSModuleDeclaration,
} from 'oxc-parser';
import { FILE } from '../../builder.ts';
import { OUTSIDE } from '../../expressions.ts';
import type { DeclarationIndex, Expr } from '../../facts.ts';
import { GLOBALS } from '../keys.ts';
import { exportWhole } from './assignments.ts';
import { lowerRequire } from './calls.ts';
import { lowerDeclaration } from './declarations.ts';
import type { Lowering } from './lowering.ts';
import { declarationOf } from './prototypes.ts';
import { entityName } from './types.ts';
import { type Announce, declareVariable } from './variables.ts';
import { definesFunction } from './wrappers.ts';

/** `unexported` hears of the declarations that have no `export`. */
export function lowerModule(
  cx: Lowering,
  body: readonly Statement[],
  owner: DeclarationIndex,
  unexported: Announce,
): void {
  const { b } = cx;
  const exported: Announce = (name, value) => b.addMember(owner, name, value);
  // `export { name }` may stand before the name's declarations.
  const forwarded: [exportedName: string, localName: string][] = [];

  for (const node of body) if (node.type === 'ImportDeclaration') lowerImport(cx, node);
  for (const node of body) {
    switch (node.type) {
      case 'ImportDeclaration':
        break;
      case 'ExportNamedDeclaration':
        if (node.declaration) lowerMember(cx, node.declaration, node, exported);
        else if (node.source) reexport(cx, node, moduleOf(cx, node.source), exported);
        else for (const each of node.specifiers) forwarded.push([nameOf(each.exported), nameOf(each.local)]);
        break;
      case 'ExportDefaultDeclaration':
        if (node.declaration.type === 'Identifier') forwarded.push(['default', node.declaration.name]);
        else lowerDefault(cx, node, exported);
        break;
      case 'ExportAllDeclaration':
        if (node.exported) exported(nameOf(node.exported), moduleOf(cx, node.source));
        else if (owner === FILE) b.reexports.push(moduleOf(cx, node.source));
        break;
      case 'TSExportAssignment':
        if (owner === FILE) exportWhole(cx, node.expression, node);
        break;
      default:
        lowerMember(cx, node, node, unexported);
    }
  }
  for (const [name, local] of forwarded) exported(name, b.name(local));
}

/** A global interface mostly adds to one of the platform's, whose other members are outside the project. */
export function publishGlobal(cx: Lowering, name: string, value: Expr): void {
  const index = declarationOf(cx, value);
  const declaration = index === undefined ? undefined : cx.b.declaration(index);
  if (declaration?.typeOnly) declaration.bases = [...(declaration.bases ?? []), OUTSIDE];
  cx.b.publish(GLOBALS, name, value);
}

function lowerMember(cx: Lowering, node: Statement, whole: Statement, announce: Announce): void {
  if (node.type === 'TSModuleDeclaration') lowerNamespace(cx, node, announce);
  else if (node.type === 'TSImportEqualsDeclaration') lowerImportEquals(cx, node, announce);
  else if (!lowerDeclaration(cx, node, whole, announce)) cx.statement(node);
}

function moduleOf(cx: Lowering, specifier: StringLiteral): Expr {
  return cx.b.imported(cx.b.module(specifier.value), cx.line(specifier));
}

function nameOf(node: ModuleExportName): string {
  return node.type === 'Literal' ? node.value : node.name;
}

function lowerImport(cx: Lowering, { source, specifiers }: ImportDeclaration): void {
  const { b } = cx;
  const module = moduleOf(cx, source);
  for (const specifier of specifiers) {
    const name = specifier.type === 'ImportSpecifier' ? nameOf(specifier.imported) : 'default';
    b.bind(specifier.local.name, specifier.type === 'ImportNamespaceSpecifier' ? module : b.member(module, name), {
      adds: true,
    });
  }
}

function lowerImportEquals(
  cx: Lowering,
  { id, moduleReference: target }: TSImportEqualsDeclaration,
  announce: Announce,
): void {
  const isRequire = target.type === 'TSExternalModuleReference';
  const value = isRequire ? lowerRequire(cx, target.expression.value, cx.line(target)) : entityName(cx, target);
  cx.b.bind(id.name, value);
  announce(id.name, value);
}

function reexport(cx: Lowering, { specifiers }: ExportNamedDeclaration, module: Expr, exported: Announce): void {
  for (const each of specifiers) exported(nameOf(each.exported), cx.b.member(module, nameOf(each.local)));
}

function lowerDefault(cx: Lowering, node: ExportDefaultDeclaration, exported: Announce): void {
  if (lowerDeclaration(cx, node.declaration as Statement, node, (_, value) => exported('default', value))) return;
  const value = node.declaration as Expression;
  const naming = { name: 'default', span: node };
  exported(
    'default',
    definesFunction(value) ? cx.definition(value, naming) : declareVariable(cx, naming, value, () => undefined),
  );
}

/** A namespace is no node, and no part of its members' names. */
function lowerNamespace(cx: Lowering, node: TSModuleDeclaration | TSGlobalDeclaration, announce: Announce): void {
  const { b } = cx;
  const { id } = node;
  const namespace = b.declare({ kind: 'class', name: '' });
  const isAmbient = node.declare || cx.file.dialect === 'dts';
  const unexported: Announce = (name, value) => {
    if (node.global) publishGlobal(cx, name, value);
    else if (isAmbient) b.addMember(namespace, name, value);
  };
  b.block(() => lowerModule(cx, node.body?.body ?? [], namespace, unexported));
  if (node.global || id.type === 'Literal') return;

  const [name = '', ...inner] = cx.source.text.slice(id.start, id.end).split('.');
  const value = inner.reduceRight(
    (member, key) => {
      const outer = b.declare({ kind: 'class', name: '' });
      b.addMember(outer, key, member);
      return b.type(b.ref(outer));
    },
    b.type(b.ref(namespace)),
  );
  b.bind(name, value, { adds: true });
  announce(name, value);
}
