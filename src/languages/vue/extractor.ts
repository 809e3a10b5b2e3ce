import type { Expression, Program, Statement } from 'oxc-parser';
import { FILE } from '../builder.ts';
import { OUTSIDE } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { Extractor } from '../language.ts';
import {
  type Component,
  type ComponentFile,
  componentExtractor,
  type Script,
} from '../typescript/components/component.ts';
import { attributeOf } from '../typescript/components/markup.ts';
import { REF_VALUE, REGISTERED_COMPONENTS } from '../typescript/keys.ts';

import { lowerModule } from '../typescript/lower/modules.ts';
import { declarationNamed } from '../typescript/lower/prototypes.ts';
import { lowerOptions, optionsOf } from './options.ts';
import { readTemplate } from './template.ts';

/** What Nuxt and its imitators import unasked: the files under a `components` folder, by their names. */
const AUTO_IMPORTED = 'vue components folder';

export const extractor: Extractor = componentExtractor('vue', 'double', (component, file) => {
  const { b } = component.cx;
  if (/(?:^|\/)components\//.test(component.cx.file.path)) b.publish(AUTO_IMPORTED, component.name, component.value);
  const setup = file.scripts.find(({ tag }) => attributeOf(tag, 'setup'));
  const plain = file.scripts.find((script) => script !== setup);
  const exported = plain && lowerPlainScript(component, plain);
  component.inside(() => {
    if (exported) lowerDefaultExport(component, exported);
    lowerTemplate(component, file, setup ? lowerSetup(component, setup) : b.self(component.declaration));
  });
});

/** Lowers all but the default export, which describes the component, and is returned. */
function lowerPlainScript(component: Component, script: Script): Statement | Expression | undefined {
  const { body } = component.enterScript(script);
  const exported = body.find((node) => node.type === 'ExportDefaultDeclaration');
  lowerModule(
    component.cx,
    body.filter((node) => node !== exported),
    FILE,
    () => {},
  );
  return exported?.declaration;
}

function lowerDefaultExport(component: Component, exported: Statement | Expression): void {
  const { cx } = component;
  const options = optionsOf(exported as Expression);
  if (options) lowerOptions(component, options);
  else if (exported.type !== 'ClassDeclaration') cx.expression(exported as Expression);
  else {
    // A class component's members are what its template sees.
    const inner = cx.expression({ ...exported, type: 'ClassExpression', id: null });
    cx.b.declaration(component.declaration).bases = [cx.b.type(inner)];
  }
}

/** Returns the type of the props, and leaves each ref standing for its value, as the template reads it. */
function lowerSetup(component: Component, script: Script): Expr | undefined {
  const { cx } = component;
  const { b } = cx;
  const variables: string[] = [];
  const program = component.enterScript(script);
  lowerModule(cx, program.body, FILE, (name, value) => {
    const index = declarationNamed(cx, name);
    if (index !== undefined && cx.b.declaration(index).kind === 'variable') variables.push(name);
    // A parent's template ref reaches what `defineExpose` lets it.
    cx.b.addMember(component.declaration, name, value);
  });
  // One that is called stays itself, so that the call leads to it.
  const called = new Set(component.text.match(/(?<![\w$.])[\w$]+(?=\()/g));
  for (const name of variables) if (!called.has(name)) b.narrow(b.name(name), b.unwrap(b.name(name), REF_VALUE));
  return propsType(component, program);
}

function propsType({ cx }: Component, { body }: Program): Expr | undefined {
  for (const node of body) {
    let call =
      node.type === 'VariableDeclaration'
        ? node.declarations[0]?.init
        : node.type === 'ExpressionStatement' && node.expression;
    if (call && isCallOf(call, 'withDefaults')) call = call.arguments[0] as Expression;
    if (call && isCallOf(call, 'defineProps')) return cx.typeArguments(call.typeArguments)[0];
  }
  return undefined;
}

function isCallOf(node: Expression, name: string): node is Expression & { type: 'CallExpression' } {
  return node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === name;
}

function lowerTemplate(
  component: Component,
  { text, tokens }: ComponentFile,
  implicitReceiver: Expr | undefined,
): void {
  const { cx, declaration } = component;
  const { b } = cx;
  const { parsed, components } = readTemplate(text, tokens, (name) => b.isBound(name));
  for (const name of components) {
    if (b.isBound(name)) continue;
    const [registered, imported] = [REGISTERED_COMPONENTS, AUTO_IMPORTED].map((space) =>
      b.member(b.namespace(space), name),
    );
    b.bind(name, name === component.name ? component.value : b.first(registered as Expr, imported as Expr, OUTSIDE));
  }

  const { body } = component.enter(parsed);

  b.inside(declaration, () => cx.statements(body), { implicitReceiver });
}
