// All that can be learnt from one file alone. It runs on the main thread or on a worker.
import { hash } from 'node:crypto';
import { closeSync, constants, openSync, readFileSync } from 'node:fs';
import type { GraphNode } from '../../graph/model.ts';
import { fileTerms, type TermDocument } from '../../graph/text/document.ts';
import type { FileFacts } from '../../languages/facts.ts';
import type { Extractor, Language } from '../../languages/language.ts';
import { languageOf } from '../../languages/registry.ts';
import { findRouting } from '../../languages/routing/find.ts';
import { noteCodeUsed } from '../../platform/code-cache.ts';
import { messageOf, UserError } from '../../platform/errors.ts';
import { decodeText } from '../../platform/files.ts';
import type { FileRecord, Publication } from '../../store/sqlite/ledger.ts';
import { encodeFacts, publicationsOf } from './facts-codec.ts';
import { isManifest, reasonToSkipText, reasonToSkipUnread, roleOf } from './kinds.ts';
import type { Suspect } from './survey.ts';
import { Trail } from './trail.ts';

export interface Job extends Suspect {
  /** The content's hash at the last update. */
  knownHash?: string | null;
  crashesParser?: boolean;
  /** It is one of many files of its language. */
  isOfMany?: boolean;
  /** Asks for the text in place of its terms. */
  countsLate?: boolean;
}

export interface ReadTask {
  root: string;
  /** Where a thread notes which file it is parsing. */
  trailFolder: string;
  jobs: Job[];
}

export interface FileContent {
  /** The file's own node, then its symbols. */
  nodes: GraphNode[];
  /** For each symbol, the id of what defines it. */
  parents: string[];
  /** Or the text that they are to be counted in. */
  terms: TermDocument | string;
  manifest?: string;
  code?: {
    bytes: Uint8Array;
    published: Publication[];
    /** Left out between threads, where decoding `bytes` is cheaper than copying it. */
    facts?: FileFacts;
  };
}

/** There is no content if the file was skipped, or has its known hash. */
export interface FileResult extends FileRecord {
  content?: FileContent;
}

const extractors = new Map<Language, Promise<Extractor>>();

export function extractorOf(language: Language): Promise<Extractor> {
  if (!extractors.has(language)) noteCodeUsed(language.name);
  const extractor = extractors.get(language) ?? language.loadExtractor();
  extractors.set(language, extractor);
  return extractor;
}

/** The file may have been replaced by a link or a pipe since it was listed. */
function readPlain(file: string): Uint8Array | undefined {
  try {
    const descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      return readFileSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  } catch {
    return undefined;
  }
}

function countLines(text: string): number {
  let lines = text.endsWith('\n') ? 0 : 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}

async function contentOf(
  path: string,
  text: string,
  lines: number,
  language?: Language,
  extractor?: Extractor,
): Promise<FileContent> {
  const name = path.slice(path.lastIndexOf('/') + 1);
  const file: GraphNode = { id: path, kind: 'File', name, qualname: '', path, line: 1, endLine: lines };
  const extraction = extractor?.extract(path, text);
  const { nodes: symbols = [], parents = [], facts } = extraction ?? {};
  if (language && extraction) extraction.facts.routing = await findRouting(path, text, language, extraction);
  if (language) file.props = { language: language.name };
  const nodes = [file, ...symbols];
  const role = roleOf(path, text, language);
  if (role) for (const node of nodes) node.role = role;
  // Other files are found by their path alone, so that no value in a config file is stored.
  const content: FileContent = { nodes, parents, terms: facts ? text : '' };
  if (facts) content.code = { bytes: encodeFacts(facts), published: publicationsOf(facts), facts };
  if (isManifest(path)) content.manifest = text;
  return content;
}

export function termsOf(path: string, { terms, nodes }: FileContent): TermDocument {
  return typeof terms === 'string' ? fileTerms(path, terms, nodes.slice(1)) : terms;
}

export async function readFile(
  root: string,
  { path, stamp, size, knownHash, crashesParser, isOfMany, countsLate }: Job,
  trail?: Trail,
): Promise<FileResult> {
  const language = languageOf(path);
  const skipped = reasonToSkipUnread(path, size, !!language) ?? null;
  const result: FileResult = { path, stamp, hash: null, language: null, skipped };
  if (skipped) return result;
  const bytes = readPlain(`${root}/${path}`);
  if (!bytes) return { ...result, skipped: 'unreadable' };
  result.hash = hash('sha1', bytes, 'base64url');
  if (result.hash === knownHash) return result;

  const text = decodeText(bytes);
  const lines = countLines(text);
  result.skipped = crashesParser ? 'crashes the parser' : (reasonToSkipText(text, lines, !!language) ?? null);
  if (result.skipped) return result;
  const extractor = language && (await extractorOf(language));
  if (isOfMany) extractor?.expectMuch?.();
  if (extractor) trail?.note(path);
  try {
    result.content = await contentOf(path, text, lines, language, extractor);
    if (!countsLate) result.content.terms = termsOf(path, result.content);
    result.language = language?.name ?? null;
  } catch (error) {
    result.skipped = error instanceof UserError ? error.message : `could not be parsed (${messageOf(error)})`;
  }
  return result;
}

export async function* readFiles({ root, trailFolder, jobs }: ReadTask, thread = 0): AsyncGenerator<FileResult> {
  const trail = new Trail(trailFolder, thread);
  try {
    for (const job of jobs) yield await readFile(root, job, trail);
  } finally {
    trail.close();
  }
}
