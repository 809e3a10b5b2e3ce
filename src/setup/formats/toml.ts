import { isDeepStrictEqual } from 'node:util';
import { parse, stringify } from 'smol-toml';
import { messageOf, UserError } from '../../platform/errors.ts';
import type { Edit } from '../edit.ts';
import { appendBlock, cutBlock } from './text.ts';

type Tables = Record<string, Record<string, object | undefined> | undefined>;

function parseToml(text: string): Tables {
  try {
    return structuredClone(parse(text.replace(/^\uFEFF/, ''), { integersAsBigInt: 'asNeeded' })) as Tables;
  } catch (error) {
    throw new UserError(`it is not valid TOML (${messageOf(error).split('\n')[0]})`);
  }
}

export function tomlTable(text: string, parent: string, key: string): object | undefined {
  return parseToml(text)[parent]?.[key];
}

/**
 * The table `[parent.key]`. No TOML library keeps comments, so the text is cut by lines, and the result is parsed to
 * prove that nothing else changed.
 */
export function tomlEntry(file: string, what: string, parent: string, key: string, entry: object): Edit {
  // From the header to the last line before the next header that is neither blank nor a comment.
  const section = new RegExp(
    String.raw`^[ \t]*\[${parent}\."?${key}"?[.\]].*(?:(?:\r?\n[ \t]*(?:#.*)?)*\r?\n[ \t]*[^\s#[].*)*`,
    'm',
  );

  function withoutTable(text: string): string {
    const match = section.exec(text);
    return match ? withoutTable(cutBlock(text, match.index, match.index + match[0].length)) : text;
  }

  function proven(before: string, after: string, table: object | undefined): string {
    const withTable = (all: Tables, value: unknown): object => ({ ...all, [parent]: { ...all[parent], [key]: value } });
    try {
      const result = parseToml(after);
      if (isDeepStrictEqual(withTable(result, result[parent]?.[key]), withTable(parseToml(before), table)))
        return after;
    } catch {
      // The same cause as a wrong result.
    }
    throw new UserError(`"${parent}" in it is not written as [${parent}.NAME] tables`);
  }

  return {
    file,
    what,
    add(text) {
      const current = tomlTable(text, parent, key);
      const table = { ...current, ...entry };
      if (isDeepStrictEqual(current, table)) return text;
      return proven(text, appendBlock(withoutTable(text), stringify({ [parent]: { [key]: table } }).trim()), table);
    },
    remove: (text) => (tomlTable(text, parent, key) ? proven(text, withoutTable(text), undefined) : text),
  };
}
