// Loads tree-sitter and its grammars on demand.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { Language, Parser } from 'web-tree-sitter';
import { UserError } from '../../platform/errors.ts';
import { leaveWasmUnoptimised, prepareForWasm } from '../../platform/wasm.ts';
import { Flattener, tooDeep } from './flatten.ts';
import { SyntaxNode, type Vocabulary } from './tree.ts';

export type { SyntaxNode };

/** Gives the root of any text, however broken. Throws a `UserError` if it is nested too deeply or takes too long. */
export type Parse = (text: string) => SyntaxNode;

interface Memory {
  buffer: ArrayBuffer;
}

// Node's own types leave WebAssembly out.
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => Memory };

/** Far more than any real code needs, on a busy machine too. Recovery from errors can take quadratic time. */
const TIME_LIMIT_MS = 5000;
const EXTRA_MS_PER_CHARACTER = 0.01;

/** Brackets in strings and comments need not pair, so only a count that they could hardly reach proves nesting. */
const MOST_OPEN_BRACKETS = 50_000;

let runtime: Promise<Memory> | undefined;

/**
 * `grammar` is a module path, such as `@vscode/tree-sitter-wasm/wasm/tree-sitter-go.wasm`. Write it as one literal: that
 * is how the build knows to ship the file.
 */
export async function loadParser(grammar: string, { optimise = true } = {}): Promise<Parse> {
  prepareForWasm();
  runtime ??= startRuntime();
  const memory = await runtime;
  const language = await (optimise ? Language.load(readWasm(grammar)) : loadUnoptimised(readWasm(grammar)));
  const parser = new Parser().setLanguage(language);
  const flattener = new Flattener(memory, addressOf(language));
  const vocabulary = vocabularyOf(language, flattener.errorSymbol);

  return (text) => {
    // The parser would take seconds, and hundreds of megabytes, to build the tree that is then refused.
    if (text.length > 2 * MOST_OPEN_BRACKETS && hasTooManyOpenBrackets(text)) throw tooDeep();
    const deadline = performance.now() + TIME_LIMIT_MS + text.length * EXTRA_MS_PER_CHARACTER;
    const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
    if (!tree) {
      parser.reset();
      throw new UserError('parsing took too long');
    }
    try {
      const records = flattener.flatten(addressOf(tree));
      return new SyntaxNode({ types: vocabulary.types, fields: vocabulary.fields, text, records }, 0);
    } finally {
      tree.delete();
    }
  };
}

function hasTooManyOpenBrackets(text: string): boolean {
  let open = 0;
  for (let at = 0; at < text.length && open <= MOST_OPEN_BRACKETS; at++) {
    const code = text.charCodeAt(at);
    // ( [ { and then ) ] }
    if (code === 40 || code === 91 || code === 123) open++;
    else if (code === 41 || code === 93 || code === 125) open--;
  }
  return open > MOST_OPEN_BRACKETS;
}

/** V8 takes seconds to optimise a very large lexer, and the process waits for it. */
function loadUnoptimised(wasm: Uint8Array): Promise<Language> {
  const optimiseAgain = leaveWasmUnoptimised();
  return Language.load(wasm).finally(optimiseAgain);
}

async function startRuntime(): Promise<Memory> {
  // The sizes, in pages of 64 KiB, that the runtime was compiled for.
  const wasmMemory = new WebAssembly.Memory({ initial: 512, maximum: 32768 });
  await Parser.init({ wasmMemory, wasmBinary: readWasm('web-tree-sitter/web-tree-sitter.wasm') });
  return wasmMemory;
}

/** The bundle has its own copies, the largest of them gzipped. The sources read them from the installed packages. */
function readWasm(modulePath: string): Uint8Array {
  const bundled = new URL(`grammars/${basename(modulePath)}`, import.meta.url);
  const bytes = readFileSync(existsSync(bundled) ? bundled : createRequire(import.meta.url).resolve(modulePath));
  // Every WebAssembly module starts with a zero.
  return bytes[0] === 0 ? bytes : process.getBuiltinModule('node:zlib').gunzipSync(bytes);
}

function addressOf(handle: object): number {
  return (handle as [number])[0];
}

function vocabularyOf(language: Language, errorSymbol: number): Vocabulary {
  const types = Array.from(language.types, (type) => interned(type ?? ''));
  types[errorSymbol] = 'ERROR';
  return { types, fields: language.fields.map((field) => (field ? interned(field) : undefined)) };
}

/** Property keys are interned, and so compare with the literals of a `switch` by address. */
function interned(text: string): string {
  return Object.keys({ [text]: true })[0] as string;
}
