// Values on their way to FalkorDB and back. Redis has no place for parameters, so they lead the query as literals.

export type Value = null | boolean | number | string | readonly Value[] | { readonly [key: string]: Value | undefined };
export type Parameters = Record<string, Value | undefined>;

export function withParameters(cypher: string, parameters: Parameters): string {
  const given = Object.entries(parameters).map(([name, value]) => `${name}=${literal(value)}`);
  return given.length > 0 ? `CYPHER ${given.join(' ')} ${cypher}` : cypher;
}

export const isPlainName = (name: string): boolean => /^[A-Za-z]\w*$/.test(name);

function literal(value: Value | undefined): string {
  // FalkorDB knows no `\u` escapes, and takes a NUL for the end of the query.
  if (typeof value === 'string')
    return `"${/["\\\0]/.test(value) ? value.replace(/["\\]/g, '\\$&').replaceAll('\0', '\ufffd') : value}"`;
  if (typeof value === 'number') return Number.isFinite(value) ? String(value).replace('e+', 'e') : 'null';
  if (typeof value !== 'object' || value === null) return String(value ?? null);
  if (Array.isArray(value)) return `[${value.map(literal).join()}]`;
  const entries: string[] = [];
  for (const key in value) {
    const each = (value as Parameters)[key];
    if (each !== undefined && isPlainName(key)) entries.push(`${key}:${literal(each)}`);
  }
  return `{${entries.join()}}`;
}

/** A value in a `--compact` reply, after the number of its type. */
export type Typed = [type: number, value: unknown];

/** What the numbers in a reply's nodes and edges stand for. One that is undefined is not shown. */
export interface Names {
  labels: (string | undefined)[];
  types: string[];
  properties: (string | undefined)[];
}

const TYPE = { boolean: 4, double: 5, list: 6, edge: 7, node: 8, path: 9, map: 10 };

type Attribute = [key: number, ...Typed];

/** `names` are needed only for whole nodes and edges. */
export function decode([type, value]: Typed, names?: Names): unknown {
  const parts = value as unknown[];
  const inner = (each: unknown): unknown => decode(each as Typed, names);
  const attributes = (list: unknown): object =>
    Object.fromEntries(
      (list as Attribute[])
        .filter(([key]) => names?.properties[key])
        .map(([key, ...typed]) => [names?.properties[key], inner(typed)]),
    );
  switch (type) {
    case TYPE.boolean:
      return value === 'true';
    case TYPE.double:
      return Number(value);
    case TYPE.list:
      return parts.map(inner);
    case TYPE.edge:
      return { type: names?.types[parts[1] as number], ...attributes(parts[4]) };
    case TYPE.node:
      return { labels: (parts[1] as number[]).flatMap((label) => names?.labels[label] ?? []), ...attributes(parts[2]) };
    case TYPE.path:
      return { nodes: inner(parts[0]), edges: inner(parts[1]) };
    case TYPE.map:
      return Object.fromEntries(parts.flatMap((key, at) => (at % 2 === 0 ? [[key, inner(parts[at + 1])]] : [])));
    default:
      return value;
  }
}
