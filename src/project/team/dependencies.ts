// After a push: links the repository to the libraries that it imports, and its own users to it.
import { edgesIntoLibraries, openRepository, type Repository } from '../../ingest/libraries/link.ts';
import { imports, type Outline, type Place, placeOf } from '../../ingest/libraries/outline.ts';
import type { OnProgress } from '../../platform/progress.ts';
import { readBlobs } from '../../store/falkordb/blobs.ts';
import type { GraphClient } from '../../store/falkordb/client.ts';
import { writeDependencies } from '../../store/falkordb/dependencies.ts';
import { blobId, type Listed, readPushed } from '../../store/falkordb/layout.ts';

interface Outlined {
  pushed: Listed;
  outline: Outline;
  place: Place;
  opened?: Repository;
}

export async function linkRepositories(client: GraphClient, name: string, onProgress?: OnProgress): Promise<void> {
  const all = await outlinesIn(client);
  const own = all.find(({ pushed }) => pushed.name === name);
  if (!own) return;
  const uses = (user: Outlined, library: Outlined): boolean =>
    user !== library && imports(user.outline, library.outline, library.place);
  for (const user of all.filter((each) => each === own || each.pushed.libraries.includes(name) || uses(each, own))) {
    const libraries = all.filter((library) => uses(user, library));
    const versions = [user, ...libraries].map(({ pushed }) => pushed.version);
    if (versions.join() === user.pushed.linkedWith.join() || libraries.length + user.pushed.libraries.length === 0)
      continue;
    onProgress?.(`Linking ${user.pushed.name} to its libraries`);
    const [first, ...rest] = await Promise.all([user, ...libraries].map((each) => open(client, each)));
    const edges = edgesIntoLibraries(first as Repository, rest);
    await writeDependencies(
      client,
      user.pushed,
      libraries.map(({ pushed }) => pushed),
      edges,
    );
    user.opened = undefined;
  }
}

async function outlinesIn(client: GraphClient): Promise<Outlined[]> {
  const all = await readPushed(client);
  const blobs =
    all.length > 1
      ? await readBlobs(
          client,
          all.map(({ name }) => [name, blobId('outline')]),
        )
      : [];
  const outlined: Outlined[] = [];
  for (const [at, blob] of blobs.entries()) {
    const outline: Outline | undefined = blob && JSON.parse(blob.toString());
    if (outline) outlined.push({ pushed: all[at] as Listed, outline, place: await placeOf(outline) });
  }
  return outlined;
}

async function open(client: GraphClient, outlined: Outlined): Promise<Repository> {
  if (outlined.opened) return outlined.opened;
  const { pushed, outline } = outlined;
  const blobs = await readBlobs(
    client,
    outline.paths.map((path) => [pushed.name, blobId('facts', path)]),
  );
  const facts = new Map(outline.paths.flatMap((path, at) => (blobs[at] ? [[path, blobs[at]] as const] : [])));
  outlined.opened = await openRepository(pushed.name, outline, facts);
  return outlined.opened;
}
