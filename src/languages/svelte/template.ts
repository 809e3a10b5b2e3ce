import { type Attribute, closingBrace, type Piece, type Token } from '../typescript/components/markup.ts';
import { CODE, captured, TemplateWriter } from '../typescript/components/template.ts';
import type { Parsed } from '../typescript/parse.ts';

const KEYWORD = /^\s*([#:/@](?:else if|\w+)|\.\.\.)?([\s\S]*)$/d;
const EACH = /^([\s\S]*)\sas\s+(\{[\s\S]*\}|\[[\s\S]*\]|[\w$]+)(?:\s*,\s*([\w$]+))?\s*(?:\(([\s\S]*)\))?\s*$/d;
const AWAIT = /^([\s\S]*?)(?:\s(then|catch)\b([\s\S]*))?$/d;
/** Directives whose argument is a function of the script. */
const APPLIES_FUNCTION = /^(?:use|transition|in|out|animate):([\w$.]+)/;
const SHORTHAND = /^(?:bind|class|style):([\w$]+)$/;

export function readTemplate(text: string, tokens: readonly Token[]): Parsed {
  const writer = new TemplateWriter(text);
  /** For each open element, whether it began a block. */
  const scoped: boolean[] = [];
  const awaited: string[] = [];
  for (const token of tokens) {
    if (token.kind === 'code') writeCode(writer, token.code, awaited);
    else if (token.kind === 'close') {
      if (scoped.pop()) writer.close(token.start);
    } else {
      const { name, start, attributes } = token.tag;
      if (/^[A-Z][\w$]*$|^[\w$]+(?:\.[\w$]+)+$/.test(name)) writer.statement(`${CODE}();`, { text: name, start });
      const given = attributes.filter((attribute) => attribute.name.startsWith('let:'));
      for (const attribute of attributes) if (!given.includes(attribute)) writeAttribute(writer, attribute);
      const names = given.map(
        ({ name: prop, value }) => value?.text.slice(1, -1).replaceAll('\n', ' ') ?? prop.slice(4),
      );
      if (names.length > 0) writer.openWithNames({ text: names.join(), start });
      scoped.push(names.length > 0);
    }
  }
  return writer.parse();
}

function writeAttribute(writer: TemplateWriter, { name, start, value }: Attribute): void {
  const named = APPLIES_FUNCTION.exec(name)?.[1] ?? (value ? undefined : SHORTHAND.exec(name)?.[1]);
  if (named) writer.expression({ text: named, start });
  if (!value) return;
  for (let at = value.text.indexOf('{'); at >= 0; at = value.text.indexOf('{', at)) {
    const end = closingBrace(value.text, at);
    if (end === undefined) return;
    writeCode(writer, { text: value.text.slice(at + 1, end), start: value.start + at + 1 }, []);
    at = end;
  }
}

/** `awaited` holds the name of the promise of each open `{#await}`. */
function writeCode(writer: TemplateWriter, whole: Piece, awaited: string[]): void {
  const match = KEYWORD.exec(whole.text);
  const keyword = match?.[1] ?? '';
  const code = captured(whole, match, 2) ?? whole;
  if (/^[:/]/.test(keyword)) writer.close(whole.start);
  switch (keyword) {
    case '#if':
    case ':else if':
    case '#key':
      writer.open(`if (${CODE})`, code);
      break;
    case '#each':
      openEach(writer, code);
      break;
    case '#await':
      openAwait(writer, code, awaited);
      break;
    case ':then':
    case ':catch':
      openSettled(writer, keyword.slice(1), code, awaited);
      break;
    case '/await':
      awaited.pop();
      break;
    case '#snippet':
      writer.open(`function ${CODE}`, code);
      break;
    case '@const':
      writer.statement(`const ${CODE};`, code);
      break;
    default:
      if (/^[#:]/.test(keyword)) writer.open('', code);
      else if (!keyword.startsWith('/') && code.text.trim()) writer.expression(code);
  }
}

function openEach(writer: TemplateWriter, code: Piece): void {
  const match = EACH.exec(code.text);
  const [, , item = '_', index] = match ?? [];
  writer.open(`for (const ${item.replaceAll('\n', ' ')} of (${CODE}))`, captured(code, match, 1) ?? code);
  if (index) writer.statement(`const ${CODE} = 0;`, { text: index, start: code.start });
  const key = captured(code, match, 4);
  if (key) writer.expression(key);
}

function openAwait(writer: TemplateWriter, code: Piece, awaited: string[]): void {
  const match = AWAIT.exec(code.text);
  awaited.push(`promise$${code.start}`);
  writer.statement(`const ${awaited.at(-1)} = (${CODE});`, captured(code, match, 1) ?? code);
  openSettled(writer, match?.[2] ?? '', captured(code, match, 3) ?? { text: '', start: code.start }, awaited);
}

function openSettled(writer: TemplateWriter, outcome: string, pattern: Piece, awaited: readonly string[]): void {
  if (outcome === 'then' && pattern.text.trim())
    writer.open(`for await (const ${CODE} of [${awaited.at(-1)}])`, pattern);
  else writer.openWithNames(pattern);
}
