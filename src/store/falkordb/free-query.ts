// Runs a query that a person or an agent wrote.
import type { QueryResult } from '../../graph/ports.ts';
import { UserError } from '../../platform/errors.ts';
import { type GraphClient, QueryError } from './client.ts';
import { INTERNAL } from './records.ts';
import { decode, isPlainName, type Names, type Parameters } from './values.ts';

/** The server counts it as reading, though it opens files and web addresses. */
const loadsAFile = (cypher: string): boolean => /load(\s+csv|\s*\/[*/])/i.test(cypher) && /csv/i.test(cypher);
const LONGEST_QUERY = 20_000;
const LAST_LIMIT = /(?<=\blimit\s+)\d+$/i;

export async function freeQuery(
  client: GraphClient,
  cypher: string,
  parameters: Parameters,
  limits: { rows: number; seconds: number },
): Promise<QueryResult> {
  if (cypher.length > LONGEST_QUERY)
    throw new UserError('a query has at most 20,000 characters: pass values as params');
  if (loadsAFile(cypher)) throw new UserError('cypher reads only the graph, so LOAD CSV is refused');
  const odd = Object.keys(parameters).find((name) => !isPlainName(name));
  if (odd !== undefined) throw new UserError(`"${odd}" cannot be the name of a parameter`);
  try {
    const { columns, rows } = await client.table(limited(cypher, limits.rows + 1), parameters, limits.seconds * 1000);
    const names = await namesIn(client);
    return {
      columns,
      rows: rows.slice(0, limits.rows).map((row) => row.map((value) => decode(value, names))),
      more: rows.length > limits.rows,
    };
  } catch (error) {
    if (!(error instanceof QueryError)) throw error;
    if (/RO_QUERY is to be/i.test(error.message)) throw new UserError('cypher only reads: the server refused to write');
    if (/timed out/.test(error.message))
      throw new UserError(`the query was stopped after ${limits.seconds} s: narrow it, or raise seconds`);
    throw error;
  }
}

/** Spares the server the rows that would be dropped. Only a query that plainly ends in its `RETURN` can be told so. */
function limited(cypher: string, rows: number): string {
  const query = cypher.trim().replace(/;$/, '').trimEnd();
  if (/\/\/|\/\*/.test(query)) return query;
  if (LAST_LIMIT.test(query)) return query.replace(LAST_LIMIT, (own) => String(Math.min(Number(own), rows)));
  const outsideQuotes = query.replace(/'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`/gs, '');
  return /\breturn\b(?!.*\blimit\b)/is.test(outsideQuotes) ? `${query} LIMIT ${rows}` : query;
}

/** Read after the query, since the lists only grow. */
async function namesIn(client: GraphClient): Promise<Names> {
  const all = (call: string, field: string): Promise<string[]> =>
    client.read(`CALL db.${call}() YIELD ${field} RETURN collect(${field})`);
  const [labels, types, properties] = await Promise.all([
    all('labels', 'label'),
    all('relationshipTypes', 'relationshipType'),
    all('propertyKeys', 'propertyKey'),
  ]);
  const isOurs = labels.includes('Codelore');
  return {
    labels: labels.map((label) => (isOurs && label === 'Entry' ? undefined : label)),
    types,
    properties: properties.map((property) => (isOurs && INTERNAL.has(property) ? undefined : property)),
  };
}
