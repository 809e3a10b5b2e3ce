// How outward facts are named. The resolver records these as it reads, and `outward.ts` reports them as they change.

/** The unit for which files and manifests exist. Like a namespace's unit, it cannot be a path. */
export const PATHS_UNIT = '//paths';
export const namespaceUnit = (namespace: string): string => `//in ${namespace}`;

/** What a file opens and passes on. */
export const WILDCARDS = '*';
/** What is inferred from the bodies of the declarations with this name, as against what they declare. */
export const inferredName = (name: string): string => `=${name}`;
export const folderName = (path: string): string => `${path}/`;
export const manifestsName = (fileName: string): string => `*/${fileName}`;

/** FNV-1a, cut to 30 bits so that it stays a small integer. A collision only resolves a file once too often. */
export function hashName(name: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < name.length; index++) hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  return hash >>> 2;
}
