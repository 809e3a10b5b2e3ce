// The edges from one repository into a library that it imports. They rest on the versions of both, so they are kept
// apart from either's entries, and written again after a push of one of them.
import { randomUUID } from 'node:crypto';
import type { GraphEdge } from '../../graph/model.ts';
import { packBlob, unpackBlob } from './blobs.ts';
import type { GraphClient } from './client.ts';
import type { Pushed } from './layout.ts';

/** Replaces all of a user's, unless one of the repositories has been pushed since. That push then does it. */
export async function writeDependencies(
  client: GraphClient,
  user: Pushed,
  libraries: readonly Pushed[],
  edges: ReadonlyMap<string, GraphEdge[]>,
): Promise<void> {
  const cypher = `MATCH (p:Pushed) WHERE p.version IN $versions WITH count(p) AS found WHERE found = size($versions)
    MATCH (m:Codelore), (p:Pushed {name: $user}) SET m.version = $version, p.linkedWith = $versions, p.libraries = $libraries
    WITH m CALL { MATCH (d:Dependency {user: $user}) DELETE d }
    CALL { UNWIND $rows AS row CREATE (d:Dependency) SET d = row } RETURN true`;
  const used = [...edges].filter(([, some]) => some.length > 0);
  await client.write(cypher, {
    user: user.name,
    versions: [user, ...libraries].map(({ version }) => version),
    version: randomUUID(),
    libraries: used.map(([library]) => library),
    rows: used.map(([library, some]) => ({ user: user.name, library, data: packBlob(JSON.stringify(some)) })),
  });
}

/** By user. */
export async function readDependents(client: GraphClient, library: string): Promise<Map<string, GraphEdge[]>> {
  const cypher = 'MATCH (d:Dependency {library: $library}) WITH d ORDER BY d.user RETURN collect([d.user, d.data])';
  const rows = await client.read<[string, string][]>(cypher, { library });
  return new Map(rows.map(([user, data]) => [user, JSON.parse(unpackBlob(data).toString())]));
}
