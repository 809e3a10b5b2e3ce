// What the extractor asks of the module rules. A specifier is a verb and its subject, as in `mod parser/lexer`.

export const OUTLINE_PATH = '/rust/std.rs';
export const IMPLS_NAMESPACE = 'rust impls';

/**
 * `file` is a path from the importer's folder, and `mod` the same without its ending. `owner` is the module whose
 * children lie in a folder. `root` counts through the roots of the importer's crates, and `crate` names a dependency.
 */
export type Verb = 'file' | 'mod' | 'owner' | 'root' | 'crate';

export const specifier = (verb: Verb, subject: string | number): string => `${verb} ${subject}`;

/** Fields and methods may share a name. */
export const fieldKey = (name: string | number): string => `.${name}`;
