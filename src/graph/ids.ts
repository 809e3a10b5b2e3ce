// Notes and coverage keep ids for years, so these rules are a stored format.
// A file's id is its path. Nodes outside the code have a prefix, as in `commit:<hash>`.

const UNRESOLVED_PREFIX = '?::';

/** `localId` is the qualified name, with a `#` suffix where different things in one file share it. */
export function symbolId(path: string, localId: string): string {
  return `${path}::${localId}`;
}

/** The path in the id of a symbol or a file. */
export function pathInId(id: string): string {
  return id.split('::', 1)[0] ?? id;
}

/** Where the `UNRESOLVED` edges for calls of `name` end. */
export function unresolvedId(name: string): string {
  return UNRESOLVED_PREFIX + name;
}

export function unresolvedName(id: string): string {
  return id.slice(UNRESOLVED_PREFIX.length);
}

/** The id or path of something in another repository, as in `@shop/src/cart.py::total`. */
export function toForeign(repository: string, id: string): string {
  return `@${repository}/${id}`;
}

/** A folder may be named so too, so the repository counts only if there is one of that name. */
export function splitForeign(id: string): [repository: string | undefined, id: string] {
  const [, repository, inner] = /^@([^/]+)\/?(.*)$/s.exec(id) ?? [];
  return [repository, inner ?? id];
}
