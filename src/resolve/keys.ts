// How outward facts are named. The resolver records these as it reads, and `outward.ts` reports them as they change.
import { hashText } from '../graph/hash.ts';

/** A unit is a file's path, or one of these two, which cannot be paths. This one is for which files and manifests exist. */
export const PATHS_UNIT = '//paths';
export const namespaceUnit = (namespace: string): string => `//in ${namespace}`;

/** What a file opens and passes on. */
export const WILDCARDS = '*';
/** What is inferred from the bodies of the declarations with this name, as against what they declare. */
export const inferredName = (name: string): string => `=${name}`;
export const folderName = (path: string): string => `${path}/`;
export const manifestsName = (fileName: string): string => `*/${fileName}`;

/** One outward fact as a number. A rare collision only resolves a file once too often. */
export function keyOf(unit: string, name: string): number {
  return (Math.imul(hashText(unit), 0x9e3779b1) ^ hashText(name)) >> 1;
}
