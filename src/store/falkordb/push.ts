// A push works out what differs from the server's checksums, and sends that as one query. FalkorDB applies a query
// whole or not at all, and this one only if the repository is still at the version that it was compared with.
import { randomUUID } from 'node:crypto';
import { groupBy } from '../../platform/collections.ts';
import { UserError } from '../../platform/errors.ts';
import { readBlobs } from './blobs.ts';
import type { GraphClient } from './client.ts';
import { type Entry, entriesOf, isWhole, linkText, type Publication, partsOfSum, SUM_LENGTH } from './entries.ts';
import { isSame, KEY_LENGTH, keyOf, LABELS, type Pushed, prepareGraph } from './layout.ts';
import type { Link } from './records.ts';
import { type Difference, type Step, stepsOf } from './steps.ts';
import { type Blob, documentTable, pageIds, textBlobs } from './text.ts';
import type { Parameters } from './values.ts';

export interface PushResult {
  pushed: Pushed;
  /** How many entries and edges were written or removed. */
  sent: { entries: number; edges: number };
}

const MOST_TRIES = 5;

/** `read` is told the version that the server has, and may leave out what it knows to be in that. */
export async function push(
  client: GraphClient,
  name: string,
  read: (version: string | undefined) => Promise<Publication>,
): Promise<PushResult> {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const before = (await prepareGraph(client)).find((each) => each.name === name);
    const publication = await read(before?.version);
    const { origin, firstCommit, commit, counts } = publication;
    if (before && isSame(before, publication) === false)
      throw new UserError(`"${name}" in this graph is another repository: name this one with --repo`);
    const { blobs, kept, text } = await textOf(client, publication, before);
    const entries = entriesOf(publication, blobs);
    const sums = await sumsOf(client, publication);
    for (const id of kept) sums.delete(keyOf(name, id));
    const whole = [...entries.values()].filter((entry) => isWhole(entry, publication));
    const difference = await compare(client, whole, entries, sums);
    const { removed, added, replaced, cut, linked } = difference;
    const sent = {
      entries: removed.length + added.length + replaced.length,
      edges: [...cut.values()].flat().length + linked.length,
    };
    const steps = stepsOf(name, difference, entries);
    const pushed: Pushed = {
      name,
      version: before && steps.length === 0 ? before.version : randomUUID(),
      origin: origin ?? before?.origin,
      firstCommit: firstCommit ?? before?.firstCommit,
      commit,
      time: Math.floor(Date.now() / 1000),
      hasSource: publication.source !== undefined,
      counts,
      edges: publication.edgeCount,
      text,
    };
    if (await apply(client, steps, before?.version, pushed)) return { pushed, sent };
  }
  throw new UserError(`other pushes of ${name} keep landing first; nothing of this one was written`);
}

/** Its notes stay, and are there again if it is pushed again. */
export async function remove(client: GraphClient, name: string): Promise<void> {
  const cypher = `MATCH (m:Codelore), (p:Pushed {name: $name}) SET m.version = randomUUID(), p = {name: $name, notes: p.notes}
    WITH m CALL { MATCH (d:Dependency) WHERE $name IN [d.user, d.library] DELETE d }
    CALL { UNWIND $kinds AS kind MATCH (n:Entry {kindKey: kind}) DETACH DELETE n } RETURN true`;
  await client.write(cypher, { name, kinds: LABELS.map((label) => keyOf(name, label)) });
}

async function textOf(
  client: GraphClient,
  publication: Publication,
  before: Pushed | undefined,
): Promise<{ blobs: Blob[]; kept: string[]; text: Pushed['text'] }> {
  const text: Pushed['text'] = {};
  const blobs: Blob[][] = [];
  const kept: string[][] = [];
  for (const [kind, index] of publication.text) {
    if (index.documents.size === 0) continue;
    const spread = before?.text[kind];
    const pages = await readBlobs(
      client,
      pageIds(kind, spread).map((id) => [publication.name, id]),
    );
    const packed = await textBlobs(kind, index, { table: documentTable(pages), spread });
    text[kind] = packed.spread;
    blobs.push(packed.blobs);
    kept.push(packed.kept);
  }
  return { blobs: blobs.flat(), kept: kept.flat(), text };
}

/** By key, of the entries that are to be compared. */
async function sumsOf(client: GraphClient, { name, only }: Publication): Promise<Map<string, string>> {
  const sumsBy = (property: string, values: readonly string[]): Promise<string> =>
    client.read<string>(
      `UNWIND $keys AS key MATCH (n:Entry {${property}: key}) RETURN string.join(collect(n.key + n.sum), '')`,
      { keys: values.map((value) => keyOf(name, value)) },
    );
  const all = only
    ? (await sumsBy('kindKey', ['Blob'])) + (await sumsBy('key', [...only]))
    : await sumsBy('kindKey', LABELS);
  const sums = new Map<string, string>();
  for (let at = 0; at < all.length; at += KEY_LENGTH + SUM_LENGTH) {
    sums.set(all.slice(at, at + KEY_LENGTH), all.slice(at + KEY_LENGTH, at + KEY_LENGTH + SUM_LENGTH));
  }
  return sums;
}

async function compare(
  client: GraphClient,
  compared: readonly Entry[],
  entries: Map<string, Entry>,
  sums: Map<string, string>,
): Promise<Difference> {
  const [added, replaced, relinked, unsure]: [Entry[], Entry[], Entry[], Entry[]] = [[], [], [], []];
  for (const entry of compared) {
    const sum = sums.get(entry.key) ?? '';
    if (sum[0] !== entry.sum[0]) {
      added.push(entry);
      continue;
    }
    sums.delete(entry.key);
    if (sum === entry.sum) continue;
    const [old, now] = [partsOfSum(sum), partsOfSum(entry.sum)];
    (old.own === now.own ? relinked : replaced).push(entry);
    if (old.links !== now.links) unsure.push(entry);
  }
  const { cut, linked } = await compareLinks(client, unsure, entries);
  return {
    removed: [...sums.keys()],
    added,
    replaced,
    relinked,
    cut,
    linked: linked.concat(added.flatMap(({ links }) => links)),
  };
}

async function compareLinks(
  client: GraphClient,
  sources: readonly Entry[],
  entries: Map<string, Entry>,
): Promise<Pick<Difference, 'cut' | 'linked'>> {
  const wanted = new Map<string, Link>();
  for (const { key, links } of sources) {
    for (const link of links) wanted.set(key + linkText(link, entries.get(link.to) as Entry), link);
  }
  const cypher = `UNWIND $keys AS key MATCH (n:Entry {key: key}) WITH n, key MATCH (n)-[e]->(end) WHERE end.sum IS NOT NULL
    RETURN collect([id(e), key + end.key + left(end.sum, 1) + type(e) + ' ' + coalesce(e.data, '-') + ' ' + coalesce(e.back, '-')])`;
  const held = await client.read<[number, string][]>(cypher, { keys: sources.map(({ key }) => key) });
  const stale = groupBy(
    held.filter(([, text]) => !wanted.delete(text)),
    ([, text]) => text.slice(0, KEY_LENGTH),
  );
  return {
    cut: new Map([...stale].map(([key, edges]) => [key, edges.map(([id]) => id)])),
    linked: [...wanted.values()],
  };
}

/** False, with nothing written, if another push came first. */
async function apply(
  client: GraphClient,
  steps: readonly Step[],
  expected: string | undefined,
  pushed: Pushed,
): Promise<boolean> {
  const { name, version, commit } = pushed;
  const parameters: Parameters = { name, version, commit, expected: expected ?? '', data: JSON.stringify(pushed) };
  const calls = steps.map(([cypher, rows], at) => {
    parameters[`rows${at}`] = rows;
    return `CALL { UNWIND $rows${at} AS row ${cypher} }`;
  });
  const cypher = `MATCH (m:Codelore) OPTIONAL MATCH (old:Pushed {name: $name})
    WITH m, coalesce(old.version, '') AS found WHERE found = $expected
    MERGE (p:Pushed {name: $name}) SET p.version = $version, p.commit = $commit, p.data = $data, m.version = randomUUID()
    WITH m ${calls.join(' ')} RETURN true`;
  return (await client.write<boolean | undefined>(cypher, parameters)) ?? false;
}
