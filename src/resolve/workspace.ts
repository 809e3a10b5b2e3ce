import type { GraphEdge } from '../graph/model.ts';
import type { FileFacts } from '../languages/facts.ts';
import type { FileView, Semantics } from '../languages/language.ts';
import type { ResolvedRouting } from '../languages/routes.ts';

/** The repository as the resolver sees it. Facts are asked for one file at a time, so an update loads only a few. */
export interface Workspace extends Omit<FileView, 'memo'> {
  /** Of a source file or a library file. */
  facts(path: string): FileFacts | undefined;
  /** The sorted paths of the files whose `published` has this namespace and key. */
  publishers(namespace: string, key: string): readonly string[];
  semantics(language: string): Semantics;
}

export interface CallCounts {
  resolved: number;
  outside: number;
  /** These have `UNRESOLVED` edges, if they have a name and a receiver. */
  unknown: number;
}

export interface Resolution {
  /** All edges but `DEFINES` that leave the file or its symbols, one for each kind and pair of ends. */
  edges: GraphEdge[];
  /** The sorted keys of the outward facts that it rests on. It must be resolved again when one of them changes. */
  reads: Int32Array;
  calls: CallCounts;
  routing?: ResolvedRouting;
}
