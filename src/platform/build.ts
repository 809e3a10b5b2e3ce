declare const CODELORE_INDEX_BUILD: string | undefined;

/** A hash of the code that fills an index, set by the bundler. An index that other code made is built again. */
export const INDEX_BUILD: string = typeof CODELORE_INDEX_BUILD === 'string' ? CODELORE_INDEX_BUILD : 'sources';
