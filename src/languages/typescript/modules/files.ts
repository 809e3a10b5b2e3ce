import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import type { FileView } from '../../language.ts';

/** A manifest's fields. They are anyone's input, so each is checked where it is read. */
export type Fields = Record<string, unknown>;

/** Source before declarations, since calls should lead to code that runs. */
const SUFFIXES = ['.ts', '.tsx', '.js', '.jsx', '.d.ts', '.mts', '.mjs', '.cts', '.cjs', '.vue', '.svelte'];

/** TypeScript imports name the file that the compiler will write. */
const SOURCES_OF_OUTPUT: Record<string, string[]> = {
  '.js': ['.ts', '.tsx', '.js', '.jsx', '.d.ts'],
  '.jsx': ['.tsx', '.jsx'],
  '.mjs': ['.mts', '.mjs', '.d.mts'],
  '.cjs': ['.cts', '.cjs', '.d.cts'],
};

/** Joins and normalises. The root is the empty string, and a path that leaves it starts with `..`. */
export function join(...parts: string[]): string {
  const path = posix.join('.', ...parts).replace(/\/$/, '');
  return path === '.' ? '' : path;
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** The folder and those above it, nearest first. */
export function upwards(folder: string): string[] {
  return folder === '' ? [''] : [folder, ...upwards(folderOf(folder))];
}

export function isWithin(path: string, folder: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

/** The strings of a field that may hold one or a list. */
export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}

/** A half-typed manifest gives the fields that can be read. */
export function readManifest(path: string, files: FileView): Fields | undefined {
  return files.memo(`json ${path}`, () => {
    const text = files.manifest(path);
    return text === undefined ? undefined : fieldsOf(parse(text));
  });
}

/** The source file that `path` means, with or without an extension. */
export function sourceFile(path: string, files: FileView): string | undefined {
  const extension = posix.extname(path);
  const sources = SOURCES_OF_OUTPUT[extension];
  if (sources) return firstExisting(path.slice(0, -extension.length), sources, files) ?? withSuffix(path, files);
  return SUFFIXES.includes(extension) && files.has(path) ? path : withSuffix(path, files);
}

export function indexFile(folder: string, files: FileView): string | undefined {
  return withSuffix(join(folder, 'index'), files);
}

function withSuffix(stem: string, files: FileView): string | undefined {
  return firstExisting(stem, SUFFIXES, files);
}

function firstExisting(stem: string, suffixes: string[], files: FileView): string | undefined {
  const suffix = suffixes.find((candidate) => files.has(stem + candidate));
  return suffix && stem + suffix;
}

/** The first result that is not undefined. Later items are not looked at, so nothing comes to depend on them. */
export function firstOf<Item, Result>(
  items: Iterable<Item>,
  find: (item: Item) => Result | undefined,
): Result | undefined {
  for (const item of items) {
    const result = find(item);
    if (result !== undefined) return result;
  }
  return undefined;
}
