// How Codelore lays out a graph. Everything is inside it, so that one key is all there is to copy, replicate or grant.
//
//   (:Codelore {format})                   marks the graph as ours
//   (:Pushed {name, version, data})        one for each repository
//   (:Entry:<kind> {key, sum, data, …})    a node. `data` is what Codelore reads; the rest is there for Cypher
//   (:Entry:Name)                          an end of an edge that is no node, such as a deleted file
//   (:Entry:Blob)                          postings, ranks, facts, coverage, source text and other packed values
//   (:Dependency {user, library, data})    the edges from one repository into another
//   (:Note {id, text, data, …})
import { hash } from 'node:crypto';
import { NODE_KINDS, type NodeKind } from '../../graph/model.ts';
import type { TextKind } from '../../graph/text/document.ts';
import { UserError } from '../../platform/errors.ts';
import { type GraphClient, NoGraphError, QueryError } from './client.ts';

/** Grows with any change to the above, or to the terms and facts in the blobs, since teammates' versions differ. */
export const FORMAT = 1;

export const LABELS = [...NODE_KINDS, 'Name', 'Blob'] as const;
export type Label = (typeof LABELS)[number];

/** What is known of a repository without reading its entries. */
export interface Pushed {
  name: string;
  /** New with every push that changes anything. */
  version: string;
  /** These tell two repositories of one name apart. A clone may know neither. */
  origin?: string;
  firstCommit?: string;
  /** A brain has none. */
  commit?: string;
  /** Seconds since 1970. */
  time: number;
  hasSource: boolean;
  counts: Partial<Record<NodeKind, number>>;
  edges: number;
  /** For each kind that has any text, over how many blobs its postings and its documents are spread. */
  text: Partial<Record<TextKind, { buckets: number; pages: number }>>;
}

/** With what is written apart from a push. */
export interface Listed extends Pushed {
  /** New with every change to its notes, and empty before the first. */
  notes: string;
  /** The repositories that it has edges into, and the versions from which those were worked out. */
  libraries: string[];
  linkedWith: string[];
}

export type Identity = Pick<Pushed, 'name' | 'origin' | 'firstCommit'>;

/** Undefined where it cannot be told. A fork has the same first commit, so the address comes first. */
export function isSame(one: Identity, other: Identity): boolean | undefined {
  const known = (['origin', 'firstCommit'] as const).find((field) => one[field] && other[field]);
  return known && one[known] === other[known];
}

export const KEY_LENGTH = 14;

/** What the indexes hold: short, and free of the characters that they treat specially. */
export function keyOf(repository: string, text: string): string {
  return hash('sha1', `${repository}\0${text}`, 'base64url').slice(0, KEY_LENGTH);
}

/** No node's id starts with a slash. */
export const blobId = (...parts: (string | number)[]): string => `/${parts.join('/')}`;

const INDEXED = {
  Entry: ['key', 'nameKey', 'pathKey', 'kindKey'],
  Note: ['key', 'kindKey'],
  // For people's own queries.
  File: ['path'],
  Function: ['id', 'name'],
};

function foreign({ graph }: GraphClient): UserError {
  return new UserError(`Codelore did not make the graph "${graph}", and leaves it alone: pick another --graph`);
}

/** The repositories in the graph, by name. */
export async function readPushed(client: GraphClient): Promise<Listed[]> {
  const cypher = `MATCH (m:Codelore) OPTIONAL MATCH (p:Pushed)
    WITH m, collect([p.data, coalesce(p.notes, ''), coalesce(p.libraries, []), coalesce(p.linkedWith, [])]) AS all
    RETURN [m.format, all]`;
  type Row = [data: string | null, notes: string, libraries: string[], linkedWith: string[]];
  const [format, all = []] = (await client.read<[number, Row[]] | undefined>(cypher)) ?? [];
  if (format === undefined) {
    if (await client.read('MATCH (n) RETURN 1 LIMIT 1')) throw foreign(client);
  } else if (format !== FORMAT) {
    throw new UserError(
      `the graph "${client.graph}" is from another version of Codelore (format ${format}): use that one`,
    );
  }
  return all
    .flatMap(([data, notes, libraries, linkedWith]): Listed[] =>
      data ? [{ ...JSON.parse(data), notes, libraries, linkedWith }] : [],
    )
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Like `readPushed`, but first makes the graph if there is none. Any step may be repeated, or run by two at once. */
export async function prepareGraph(client: GraphClient): Promise<Pushed[]> {
  const pushed = await readPushed(client).catch((error) => {
    if (error instanceof NoGraphError) return [];
    throw error;
  });
  if (pushed.length > 0) return pushed;
  await client.write('MATCH (n) WITH count(n) AS size WHERE size = 0 CREATE (:Codelore {format: $format})', {
    format: FORMAT,
  });
  await readPushed(client);
  // Labels are listed in the order of their first use, and people expect `labels(n)[0]` to be the kind.
  await client.write(`CREATE (n:${LABELS.join(':')}) DELETE n`);
  for (const [label, properties] of Object.entries(INDEXED)) {
    const fields = properties.map((property) => `n.${property}`);
    await client.write(`CREATE INDEX FOR (n:${label}) ON (${fields})`).catch((error) => {
      if (!(error instanceof QueryError && error.message.includes('already indexed'))) throw error;
    });
  }
  // A query that is planned while an index is being built scans for each row instead.
  while (await client.read(`CALL db.indexes() YIELD status WHERE status <> 'OPERATIONAL' RETURN count(status)`)) {
    await new Promise((done) => setTimeout(done, 10));
  }
  return readPushed(client);
}
