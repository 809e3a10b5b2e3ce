import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, rmdirSync, rmSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { writeAtomically } from '../platform/atomic.ts';
import { messageOf, UserError } from '../platform/errors.ts';
import { readSmallFile } from '../platform/files.ts';
import { dataHome } from '../platform/paths.ts';
import type { Edit, Found } from './edit.ts';

/** What `uninstall` needs in order to leave a file as `install` met it. */
interface Receipt {
  existed: boolean;
  /** The nearest folder above the file that was there already. */
  under: string;
  found: Found;
}

export interface Outcome {
  file: string;
  /** What was, or would be, added or removed. Empty when the file is as it should be. */
  changes: string[];
  /** Why the file was left alone. */
  problem?: string;
}

export interface Run {
  action: 'add' | 'remove';
  dryRun?: boolean;
  /** A project's root. Its files came with the clone, so a link in it must not lead the installer outside. */
  root?: string;
}

const receiptsFile = (): string => join(dataHome(), 'installed.json');

function readReceipts(): Record<string, Receipt> {
  try {
    return JSON.parse(readSmallFile(receiptsFile()) ?? '{}').files ?? {};
  } catch {
    // Without receipts, uninstall still removes our entries, and with them any container that they leave empty.
    return {};
  }
}

export const hasReceipts = (): boolean => Object.keys(readReceipts()).length > 0;

const nearestExisting = (path: string): string => (existsSync(path) ? path : nearestExisting(dirname(path)));

/** Settings are often links into a dotfiles repository. Writing to the target keeps the link. */
function realFile(file: string, root: string | undefined): string {
  if (existsSync(file)) {
    const real = realpathSync(file);
    if (root && file.startsWith(root + sep) && !(real + sep).startsWith(realpathSync(root) + sep))
      throw new UserError('a link leads it out of the project');
    return real;
  }
  if (lstatSync(file, { throwIfNoEntry: false })) throw new UserError('it is a link to nothing');
  return join(realFile(dirname(file), root), basename(file));
}

function readSettings(file: string): string | undefined {
  if (!existsSync(file)) return undefined;
  const bytes = readFileSync(file);
  if (!isUtf8(bytes)) throw new UserError('it is not UTF-8 text');
  return bytes.toString();
}

function removeEmptyFolders(folder: string, under: string): void {
  if (!folder.startsWith(under + sep) || !existsSync(folder) || readdirSync(folder).length > 0) return;
  rmdirSync(folder);
  removeEmptyFolders(dirname(folder), under);
}

function changeFile(path: string, edits: Edit[], run: Run, receipts: Record<string, Receipt>): string[] {
  const file = realFile(path, run.root);
  const before = readSettings(file);
  const known = receipts[file];
  const receipt = known ?? { existed: before !== undefined, under: nearestExisting(dirname(file)), found: {} };
  const changes = new Set<string>();
  let text = before ?? '';
  for (const edit of edits) {
    // Only the first install can tell what is the user's.
    const next = run.action === 'add' ? edit.add(text, known ? {} : receipt.found) : edit.remove(text, receipt.found);
    if (next !== text) changes.add(edit.what);
    text = next;
  }
  if (run.dryRun || changes.size === 0) return [...changes];

  if (text === '' && !known?.existed) {
    rmSync(file);
    removeEmptyFolders(dirname(file), receipt.under);
  } else writeAtomically(file, text);
  if (run.action === 'remove') delete receipts[file];
  else {
    // A folder that an earlier file of ours brought goes with the last of our files to leave it.
    const maker = Object.entries(receipts).find(([other]) => other.startsWith(receipt.under + sep));
    if (maker && maker[1].under.length < receipt.under.length) receipt.under = maker[1].under;
    receipts[file] = receipt;
  }
  return [...changes];
}

/** Writes each file once, whole or not at all. A file that cannot be changed does not stop the others. */
export function applyEdits(edits: readonly Edit[], run: Run): Outcome[] {
  const receipts = readReceipts();
  const outcomes = [...new Set(edits.map((edit) => edit.file))].map((file): Outcome => {
    try {
      const own = edits.filter((edit) => edit.file === file);
      return { file, changes: changeFile(file, own, run, receipts) };
    } catch (error) {
      return { file, changes: [], problem: messageOf(error) };
    }
  });
  if (!run.dryRun && outcomes.some((outcome) => outcome.changes.length > 0)) {
    if (Object.keys(receipts).length === 0) rmSync(receiptsFile(), { force: true });
    else writeAtomically(receiptsFile(), JSON.stringify({ version: 1, files: receipts }, null, 2));
  }
  return outcomes;
}

/** Whether any of `edits` is in its file, up to date or not. */
export function isApplied(edits: readonly Edit[]): boolean {
  return applyEdits(edits, { action: 'remove', dryRun: true }).some((outcome) => outcome.changes.length > 0);
}
