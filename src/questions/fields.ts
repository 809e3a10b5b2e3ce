// The input fields that questions share. Descriptions are short, because agents pay for them on every turn.
import * as z from 'zod/mini';

export function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  z.globalRegistry.add(schema, { description });
  return schema;
}

export function text(description: string): z.ZodMiniString<string> {
  return described(z.string().check(z.trim(), z.minLength(1)), description);
}

export function flag(description: string): z.ZodMiniOptional<z.ZodMiniBoolean<boolean>> {
  return z.optional(described(z.boolean(), description));
}

type Count = z.ZodMiniDefault<z.ZodMiniNumberFormat>;

export function count(description: string, byDefault: number, most: number): Count {
  return z._default(described(z.int().check(z.minimum(1), z.maximum(most)), description), byDefault);
}

export const symbol = text('Name, Class.method, id, path or path:line');
export const query = text('Words or names to look for');
export const file = z.optional(text('Picks among namesakes'));
export const kind = z.optional(text('function, class, type, variable, test, file…'));
export const includeCode = flag('Show source');
/** The field is called `in`. Test paths against it with `isWithin`. */
export const within = z.optional(text('Keep to this folder'));

export const limit = (byDefault: number): Count => count('Most rows', byDefault, 10_000);
export const depth = (byDefault: number): Count => count('Hops to follow', byDefault, 20);

/** The fields that `resolveSubject` reads. */
export const subject = { symbol, file, kind };
