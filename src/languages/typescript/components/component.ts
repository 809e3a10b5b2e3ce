// What single-file components share: the file is a class named after it, whose script and template are its body.
import { posix } from 'node:path';
import type { Program } from 'oxc-parser';
import { FILE } from '../../builder.ts';
import type { DeclarationIndex, Expr, Extraction } from '../../facts.ts';
import { type Extractor, LIBRARY_PREFIX } from '../../language.ts';
import { extractScript } from '../extractor.ts';
import { library } from '../library.ts';
import { lowerFile } from '../lower/file.ts';
import { bindDocImports } from '../lower/jsdoc.ts';
import type { Lowering } from '../lower/lowering.ts';
import { Source } from '../lower/source.ts';
import { type Dialect, type Parsed, parse } from '../parse.ts';
import { attributeOf, type Braces, MarkupReader, type Piece, pascalCase, type Tag, type Token } from './markup.ts';

export interface Script {
  tag: Tag;
  content: Piece;
}

export class Component {
  readonly name: string;
  readonly declaration: DeclarationIndex;
  readonly value: Expr;

  constructor(
    readonly cx: Lowering,
    readonly text: string,
  ) {
    const { b } = cx;
    this.name = nameOf(cx.file.path);
    const endLine = text.trimEnd().split('\n').length;
    const doc = /^\s*<!--\s*(?:@component)?([\s\S]*?)-->/.exec(text)?.[1];
    this.declaration = b.declare(
      { kind: 'class', name: this.name },
      { kind: 'Class', line: 1, endLine, doc, props: { component: true } },
    );
    this.value = b.ref(this.declaration);
    b.addMember(FILE, 'default', this.value);
  }

  /** Parses a script, and makes it the text that is being lowered. */
  enterScript({ tag, content }: Script): Program {
    const linesAbove = this.text.slice(0, content.start).replace(/[^\n]+/g, '');
    const program = this.enter(parse(linesAbove + content.text, dialectOf(tag)));
    if (this.cx.isJavaScript) bindDocImports(this.cx);
    return program;
  }

  enter({ text, comments, program }: Parsed): Program {
    this.cx.source = new Source(text, comments);
    return program;
  }

  /** Lowers code that runs for each instance, so that what it refers to counts for the component. */
  inside(body: () => void): void {
    const { cx } = this;
    const naming = { name: this.name, span: { start: 0, end: 0 } };
    cx.under(naming, () => cx.b.onBehalfOf(this.declaration, () => cx.b.block(body)));
  }
}

export interface ComponentFile {
  text: string;
  tokens: readonly Token[];
  scripts: readonly Script[];
}

export function componentExtractor(
  language: string,
  braces: Braces,
  lower: (component: Component, file: ComponentFile) => void,
): Extractor {
  function extract(path: string, text: string): Extraction {
    if (path.startsWith(LIBRARY_PREFIX)) return extractScript(path, text, language);
    const tokens = new MarkupReader(text, braces).read();
    const scripts = scriptsOf(tokens);
    const dialect = scripts.some(({ tag }) => dialectOf(tag) !== 'jsx') ? 'ts' : 'jsx';
    return lowerFile({ path, language, dialect }, new Source('', []), (cx) =>
      lower(new Component(cx, text), { text, tokens, scripts }),
    );
  }
  return { extract, library };
}

/** The scripts that are no part of the template. A component has at most two: its module's and its instance's. */
function scriptsOf(tokens: readonly Token[]): Script[] {
  const scripts: Script[] = [];
  let depth = 0;
  for (const token of tokens) {
    if (token.kind === 'close') depth--;
    if (token.kind !== 'open') continue;
    if (depth++ === 0 && token.tag.name === 'script' && token.content)
      scripts.push({ tag: token.tag, content: token.content });
  }
  return scripts.slice(0, 2);
}

function dialectOf(tag: Tag): Dialect {
  const lang = attributeOf(tag, 'lang')?.value?.text;
  if (lang === 'tsx') return 'tsx';
  return lang === 'ts' || lang === 'typescript' ? 'ts' : 'jsx';
}

/** An `index` file takes its folder's name. */
function nameOf(path: string): string {
  const { name, dir } = posix.parse(path);
  const stem = name === 'index' && dir ? posix.basename(dir) : name;
  return pascalCase(stem.replace(/[^\p{L}\p{N}]+/gu, ' ').trim()) || 'Component';
}
