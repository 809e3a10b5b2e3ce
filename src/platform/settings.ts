import { join } from 'node:path';
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { UserError } from './errors.ts';
import { readInside, statOf } from './files.ts';
import { SETTINGS_FILE } from './paths.ts';

/** Every pattern is written as in `.gitignore`; `matcher` in patterns.ts applies them. */
export interface Settings {
  /** Files to leave out. */
  exclude: string[];
  /** If there are any, only these files are indexed. They never bring back a file that git ignores. */
  include: string[];
  /** The files of each named module. */
  modules: Record<string, string[]>;
  /** The files of each named feature. */
  features: Record<string, string[]>;
  /** Test files that are selected for every change. */
  alwaysRunTests: string[];
}

function fail(problem: string): never {
  throw new UserError(`${SETTINGS_FILE}: ${problem}`);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function patterns(name: string, value: unknown = []): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value;
  return fail(`"${name}" must be a list of patterns, such as ["docs/", "*.snap"]`);
}

function groups(name: string, value: unknown = {}): Record<string, string[]> {
  if (!isObject(value)) fail(`"${name}" must give patterns for each name, such as {"billing": ["src/billing/"]}`);
  return Object.fromEntries(Object.entries(value).map(([key, list]) => [key, patterns(`${name}.${key}`, list)]));
}

function parseObject(text: string): Record<string, unknown> {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  } catch {
    fail('it is nested too deeply');
  }
  const [error] = errors;
  if (error) fail(`${printParseErrorCode(error.error)} on line ${text.slice(0, error.offset).split('\n').length}`);
  return isObject(value) ? value : fail('it must hold one object');
}

export function readSettings(root: string): Settings {
  const text = statOf(join(root, SETTINGS_FILE))
    ? (readInside(root, SETTINGS_FILE, 2 ** 20) ?? fail('it must be a readable plain file of at most 1 MB, not a link'))
    : '';
  const given = parseObject(text);
  const settings: Settings = {
    exclude: patterns('exclude', given.exclude),
    include: patterns('include', given.include),
    modules: groups('modules', given.modules),
    features: groups('features', given.features),
    alwaysRunTests: patterns('alwaysRunTests', given.alwaysRunTests),
  };
  const stray = Object.keys(given).find((key) => key !== '$schema' && !Object.hasOwn(settings, key));
  if (stray) fail(`${JSON.stringify(stray)} is not a setting; there are ${Object.keys(settings).join(', ')}`);
  return settings;
}
