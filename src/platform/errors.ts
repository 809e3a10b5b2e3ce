/** A failure whose one-line message names the cause for the user. Front ends print it with no stack, and exit 1. */
export class UserError extends Error {}

/** A request that is wrong in itself, such as a missing argument. The CLI exits 2. */
export class UsageError extends UserError {}

/** A stored value is not what was written, though SQLite finds nothing wrong with its pages. */
export class GarbledError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
