// Values that no query looks into. They are stored deflated, as base64, since FalkorDB has no type for bytes.
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { GraphClient } from './client.ts';
import { keyOf } from './layout.ts';

export function packBlob(content: string | Uint8Array): string {
  return deflateRawSync(content, { level: 3 }).toString('base64');
}

export function unpackBlob(data: string): Buffer {
  // Its usual chunk is 16 kB, all of which a small blob would hold on to.
  return inflateRawSync(Buffer.from(data, 'base64'), { chunkSize: Math.max(3 * data.length, 64) });
}

/** In the order asked, with undefined for those that are not there. */
export async function readBlobs(
  client: GraphClient,
  wanted: readonly [repository: string, id: string][],
): Promise<(Buffer | undefined)[]> {
  if (wanted.length === 0) return [];
  const keys = wanted.map(([repository, id]) => keyOf(repository, id));
  const cypher = 'UNWIND $keys AS key MATCH (n:Entry {key: key}) RETURN collect([key, n.data])';
  const found = new Map(await client.read<[string, string][]>(cypher, { keys: [...new Set(keys)] }));
  return keys.map((key) => (found.has(key) ? unpackBlob(found.get(key) as string) : undefined));
}
