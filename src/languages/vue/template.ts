import { type Attribute, type Piece, pascalCase, type Tag, type Token } from '../typescript/components/markup.ts';
import { CODE, captured, TemplateWriter } from '../typescript/components/template.ts';
import type { Parsed } from '../typescript/parse.ts';

const DIRECTIVE = /^(?:v-([\w-]+):?|[:@#])([^.]*)/;
const LOOP = /^\s*\(?([\s\S]*?)\)?\s+(?:in|of)\s([\s\S]*)$/d;
const BUILT_IN_DIRECTIVES = new Set('bind model show html text once memo pre cloak else'.split(' '));

export interface Template {
  parsed: Parsed;
  /** The names under which components are called, which need not be bound in the script. */
  components: Set<string>;
}

/** `isBound` tells a component such as `<modal>` from an element. */
export function readTemplate(text: string, tokens: readonly Token[], isBound: (name: string) => boolean): Template {
  const writer = new TemplateWriter(text);
  const components = new Set<string>();
  /** For each open element, how many blocks it began. */
  const blocks: number[] = [];
  let isTemplate = false;

  for (const token of tokens) {
    if (token.kind === 'open' && blocks.length === 0) isTemplate = token.tag.name === 'template';
    if (token.kind === 'close') for (let left = blocks.pop() ?? 0; left > 0; left--) writer.close(token.start);
    else if (token.kind === 'code') {
      if (isTemplate && blocks.length > 0) writer.expression(token.code);
    } else if (!isTemplate) blocks.push(0);
    else {
      const component = componentOf(token.tag.name, isBound);
      if (component) components.add(component);
      if (component) writer.statement(`${CODE}();`, { text: component, start: token.tag.start });
      blocks.push(writeAttributes(writer, token.tag));
    }
  }
  return { parsed: writer.parse(), components };
}

/** Vue takes every tag that HTML has for an element, whatever the script imports. */
const ELEMENTS = new Set(
  `a abbr address area article aside audio b blockquote body br button canvas caption circle code col component data dd
  defs del details dialog div dl dt em fieldset figcaption figure filter footer form g h1 h2 h3 h4 h5 h6 head header hr
  html i iframe image img input kbd label legend li line link main map mark marker mask menu meta meter nav object ol
  option output p path pattern picture polygon pre progress rect script search section select slot small source span
  stop strong style sub summary sup svg switch symbol table tbody td template text textarea tfoot th thead time title tr
  track u ul use video view`.split(/\s+/),
);

function componentOf(tag: string, isBound: (name: string) => boolean): string | undefined {
  if (ELEMENTS.has(tag) || !/^[\w.-]+$/.test(tag)) return undefined;
  return [tag, camelCase(tag)].find(isBound) ?? (tag.includes('.') ? tag : pascalCase(tag));
}

function camelCase(name: string): string {
  return name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** Returns how many blocks it opened. A loop's names are known to all of its element's attributes. */
function writeAttributes(writer: TemplateWriter, { attributes }: Tag): number {
  const loop = attributes.find(({ name }) => name === 'v-for');
  const isLoopFirst = attributes.find(({ name }) => DIRECTIVE.test(name)) === loop;
  let opened = 0;
  // Code stays on its line, so a loop that comes later declares its names ahead of its list.
  if (loop?.value && !isLoopFirst)
    opened += openLoop(writer, {
      ...loop.value,
      start: attributes[0]?.start ?? 0,
      text: loop.value.text.replaceAll('\n', ' '),
    });
  for (const attribute of attributes)
    if (attribute !== loop) opened += writeAttribute(writer, attribute);
    else if (loop.value && isLoopFirst) opened += openLoop(writer, loop.value);
  return opened;
}

function openLoop(writer: TemplateWriter, value: Piece): number {
  const match = LOOP.exec(value.text);
  const list = captured(value, match, 2);
  if (!list) return 0;
  // The names are those of the item, and then of its key and its position.
  writer.open(`for (const [${match?.[1]?.replaceAll('\n', ' ')}] of [[[...(${CODE})][0], 0, 0]])`, list);
  return 1;
}

function writeAttribute(writer: TemplateWriter, { name, start, value }: Attribute): number {
  const match = DIRECTIVE.exec(name);
  if (!match) return 0;
  const [, directive = name.charAt(0), argument = ''] = match;
  if (directive === 'if' || directive === 'else-if') {
    if (value) writer.open(`if (${CODE})`, value);
    return Number(value !== undefined);
  }
  if (directive === 'slot' || directive === '#') {
    if (value) writer.openWithNames(value);
    return Number(value !== undefined);
  }
  if (directive === 'on' || directive === '@') {
    if (value) writer.statement(argument ? `($event) => {${CODE}};` : `(${CODE});`, value);
    return 0;
  }
  if (directive !== ':' && !BUILT_IN_DIRECTIVES.has(directive))
    writer.expression({ text: `v${pascalCase(directive)}`, start });
  if (value) writer.expression(value);
  // `:name` alone stands for `:name="name"`.
  else if (directive === ':' && /^[\w-]+$/.test(argument)) writer.expression({ text: camelCase(argument), start });
  return 0;
}
