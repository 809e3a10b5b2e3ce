import { isDeepStrictEqual } from 'node:util';
import { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import { UserError } from '../../platform/errors.ts';
import type { Edit, Found } from '../edit.ts';
import { append, endOf, parseJson, remove, replace, splice } from './json-text.ts';

type Path = (string | number)[];

const isBlank = (text: string): boolean => text.trim() === '';
const nodeAt = (text: string, path: Path): Node | undefined => findNodeAtLocation(parseJson(text), path);
const sourceOf = (text: string, node: Node): string => text.slice(node.offset, endOf(node));
const holdsNothing = (source: string): boolean => isBlank(source.slice(1, -1));
const plainValue = (node: Node): unknown => structuredClone(getNodeValue(node));

export function jsonValueAt(text: string, path: Path): unknown {
  const node = isBlank(text) ? undefined : nodeAt(text, path);
  return node && plainValue(node);
}

/** Creates the containers down to `path`, noting those that were there but empty. */
function withContainer(original: string, path: string[], type: 'object' | 'array', found: Found): string {
  let text = isBlank(original) ? `${original}{}\n` : original;
  for (let depth = 0; depth <= path.length; depth++) {
    const place = path.slice(0, depth);
    const wanted = depth === path.length ? type : 'object';
    const node = nodeAt(text, place);
    if (!node)
      text = append(text, nodeAt(text, place.slice(0, -1)) as Node, wanted === 'array' ? [] : {}, place.at(-1));
    else if (node.type !== wanted) throw new UserError(`"${place.join('.')}" in it is not an ${wanted}`);
    else if (text === original && holdsNothing(sourceOf(text, node))) found[place.join('/')] = sourceOf(text, node);
  }
  return text;
}

/** Takes away the containers down to `path` that are now empty, but for those that were found so. */
function pruned(text: string, path: string[], found: Readonly<Found>): string {
  const node = nodeAt(text, path);
  if (!node || !holdsNothing(sourceOf(text, node))) return text;
  const before = found[path.join('/')];
  if (before !== undefined) return splice(text, node.offset, endOf(node), before);
  if (path.length > 0) return pruned(remove(text, node), path.slice(0, -1), found);
  return splice(text, node.offset, endOf(node)).replace(/\n$/, '');
}

/** An object named `key` under `parent`. Fields that the user has added to it, such as `env`, survive an update. */
export function jsonEntry(file: string, what: string, parent: string[], key: string, entry: object): Edit {
  const path = [...parent, key];
  return {
    file,
    what,
    add(original, found) {
      let text = withContainer(original, parent, 'object', found);
      if (!nodeAt(text, path)) return append(text, nodeAt(text, parent) as Node, entry, key);
      text = withContainer(text, path, 'object', {});
      for (const [field, value] of Object.entries(entry)) {
        const node = nodeAt(text, [...path, field]);
        if (!node) text = append(text, nodeAt(text, path) as Node, value, field);
        else if (!isDeepStrictEqual(plainValue(node), value)) text = replace(text, node, value);
      }
      return text;
    },
    remove(text, found) {
      const node = isBlank(text) ? undefined : nodeAt(text, path);
      return node ? pruned(remove(text, node), parent, found) : text;
    },
  };
}

const itemsAt = (text: string, path: Path): Node[] => {
  const list = isBlank(text) ? undefined : nodeAt(text, path);
  return list?.type === 'array' ? (list.children ?? []) : [];
};

/** Strings in the array at `path`. One that the user had there before stays on removal. */
export function jsonStrings(file: string, what: string, path: string[], values: readonly string[]): Edit {
  const placeOf = (value: string): string => [...path, value].join('/');
  return {
    file,
    what,
    add(original, found) {
      let text = withContainer(original, path, 'array', found);
      const present = new Set(itemsAt(text, path).map((item) => item.value));
      const missing = values.filter((value) => !present.has(value));
      // When all are there, an earlier install put them there.
      if (missing.length > 0) for (const value of values) if (present.has(value)) found[placeOf(value)] = '';
      for (const value of missing) text = append(text, nodeAt(text, path) as Node, value);
      return text;
    },
    remove(original, found) {
      let text = original;
      for (const value of values.filter((each) => !(placeOf(each) in found))) {
        const item = itemsAt(text, path).find((each) => each.value === value);
        if (item) text = remove(text, item);
      }
      return text === original ? text : pruned(text, path, found);
    },
  };
}

/** Claude Code shows this while a hook runs. It also marks a handler as ours, wherever the program is installed. */
const HOOK_MARK = 'Codelore';

/** One handler of a Claude Code hook event, in a matcher group of its own. */
export function hookHandler(file: string, event: string, matcher: string | undefined, handler: object): Edit {
  const path = ['hooks', event];
  const group = hookGroup(matcher, handler);
  const ours = (text: string): Node | undefined =>
    itemsAt(text, path)
      .flatMap((each) => findNodeAtLocation(each, ['hooks'])?.children ?? [])
      .find((each) => findNodeAtLocation(each, ['statusMessage'])?.value === HOOK_MARK);
  const groupOf = (node: Node): Node => node.parent?.parent?.parent as Node;
  const isAlone = (node: Node): boolean => node.parent?.children?.length === 1;
  return {
    file,
    what: 'hooks',
    add(original, found) {
      const text = withContainer(original, path, 'array', found);
      const node = ours(text);
      if (!node) return append(text, nodeAt(text, path) as Node, group);
      const [stands, wanted] = isAlone(node) ? [groupOf(node), group] : [node, group.hooks[0]];
      return isDeepStrictEqual(plainValue(stands), wanted) ? text : replace(text, stands, wanted);
    },
    remove(text, found) {
      const node = ours(text);
      return node ? pruned(remove(text, isAlone(node) ? groupOf(node) : node), path, found) : text;
    },
  };
}

export function hookGroup(matcher: string | undefined, handler: object): { matcher?: string; hooks: [object] } {
  return { ...(matcher && { matcher }), hooks: [{ type: 'command', ...handler, statusMessage: HOOK_MARK }] };
}
