// A difference as Cypher. The server holds all of a push at once, and a list or map costs it several times its content, so
// new nodes go as plain lists, and a node's new edges as one text.
import { groupBy } from '../../platform/collections.ts';
import type { Entry } from './entries.ts';
import { KEY_LENGTH, keyOf, LABELS } from './layout.ts';
import { type Link, linkAttributes } from './records.ts';
import { isPlainName, type Parameters, type Value } from './values.ts';

export interface Difference {
  /** Keys. */
  removed: string[];
  added: Entry[];
  replaced: Entry[];
  /** Only their edges differ. */
  relinked: Entry[];
  /** FalkorDB's numbers for edges, by the key that they leave. */
  cut: Map<string, number[]>;
  linked: Link[];
}

/** A subquery that is run for each `row`. */
export type Step = [cypher: string, rows: Value[]];

export function stepsOf(repository: string, difference: Difference, entries: ReadonlyMap<string, Entry>): Step[] {
  const { removed, added, replaced, relinked, cut, linked } = difference;
  const kindKeys = new Map(LABELS.map((label) => [label, keyOf(repository, label)]));
  const whole = ({ key, sum, label, attributes }: Entry): Parameters =>
    Object.assign(attributes(), { key, sum, kindKey: kindKeys.get(label) });
  const keyAt = (id: string): string => (entries.get(id) as Entry).key;
  const steps: Step[] = [
    ['MATCH (n:Entry {key: row[0]}) WITH n, row MATCH (n)-[e]->() WHERE id(e) IN row[1] DELETE e', [...cut]],
    ['MATCH (n:Entry {key: row}) DETACH DELETE n', removed],
    ['MATCH (n:Entry {key: row.key}) SET n = row', replaced.map(whole)],
    ['MATCH (n:Entry {key: row[0]}) SET n.sum = row[1]', relinked.map(({ key, sum }) => [key, sum])],
    ...[...groupBy(added, ({ label }) => label)].map(([label, some]) => creating(label, some.map(whole))),
    ...[...groupBy(linked, ({ type }) => type)].map(([type, some]) => linking(type, some, keyAt)),
  ];
  return steps.filter(([, rows]) => rows.length > 0);
}

/** The properties that any of them has. FalkorDB leaves out one that is null. */
function columnsOf(all: readonly Parameters[]): string[] {
  const names = new Set<string>();
  for (const attributes of all) for (const name in attributes) if (attributes[name] !== undefined) names.add(name);
  return [...names].filter(isPlainName);
}

function creating(label: string, nodes: readonly Parameters[]): Step {
  const columns = columnsOf(nodes);
  const rows = nodes.map((node) => columns.map((name) => node[name] ?? null));
  const properties = columns.map((name, at) => `\`${name}\`: row[${at}]`);
  return [`CREATE (:${label}:Entry {${properties}})`, rows];
}

/** A row has the attributes that its edges share, and their source. Then a line for each has its target and data. */
function linking(type: string, links: readonly Link[], keyAt: (id: string) => string): Step {
  const attributes = links.map(linkAttributes);
  const columns = columnsOf(attributes);
  const rows: Value[] = [];
  for (const [from, indexes] of groupBy(links.keys(), (at) => links[at]?.from as string)) {
    const valuesAt = (at: number): Value[] => columns.map((name) => attributes[at]?.[name] ?? null);
    for (const alike of groupBy(indexes, (at) => JSON.stringify(valuesAt(at))).values()) {
      const lines = alike.map((at) => links[at] as Link).map(({ to, data = '' }) => keyAt(to) + data);
      rows.push([...valuesAt(alike[0] as number), keyAt(from), lines.join('\n')]);
    }
  }
  const shared = columns.map((_, at) => `, row[${at}] AS value${at}`).join('');
  const values = columns.map((_, at) => `, value${at}`).join('');
  const properties = columns.map((name, at) => `, \`${name}\`: value${at}`).join('');
  const cypher = `MATCH (a:Entry {key: row[-2]}) UNWIND split(row[-1], '\\n') AS line
    WITH a, left(line, ${KEY_LENGTH}) AS key, substring(line, ${KEY_LENGTH}) AS data${shared}
    MATCH (b:Entry {key: key}) WITH a, b, data${values}
    CREATE (a)-[:${type} {data: CASE data WHEN '' THEN null ELSE data END${properties}}]->(b)`;
  return [cypher, rows];
}
