import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { NoteStore } from '../../graph/notes.ts';
import { writeAtomically } from '../../platform/atomic.ts';
import { messageOf, UserError } from '../../platform/errors.ts';
import { decodeText } from '../../platform/files.ts';
import { plural } from '../../questions/format.ts';
import { print, readStdin } from '../terminal.ts';

export const summary = 'Export or import what `remember` has kept';
export const examples = ['notes export notes.jsonl', 'notes import notes.jsonl', 'notes export --brain acme'];

interface Options {
  brain?: string;
  chats?: boolean;
}

const BRAIN = ['--brain <org>', "An organisation's brain instead of this repository"] as const;

export function define(command: Command): void {
  command
    .command('export')
    .description('Write notes and actions as JSON lines')
    .argument('[file]', 'By default stdout')
    .option('--chats', 'Also what came from chats, which is private')
    .option(...BRAIN)
    .action(exportTo);
  command
    .command('import')
    .description('Add the notes of an export, keeping the newer copy of each')
    .argument('<file>', 'The file to read; - reads stdin')
    .option(...BRAIN)
    .action(importFrom);
}

async function storeOf({ brain }: Options): Promise<NoteStore> {
  return (await import('../../project/notes.ts')).notesAt(process.cwd(), brain);
}

async function exportTo(file: string | undefined, options: Options): Promise<void> {
  const all = await (await storeOf(options)).find({ also: 'forgotten' });
  const notes = all.filter(({ kind, chat }) => options.chats || (kind !== 'chat' && chat === undefined)).reverse();
  const text = notes.map((note) => `${JSON.stringify(note)}\n`).join('');
  if (file === undefined || file === '-') process.stdout.write(text);
  else {
    writeAtomically(resolve(file), text);
    print(`Exported ${plural(notes.filter(({ forgotten }) => !forgotten).length, 'note')} to ${file}.`);
  }
}

async function textOf(file: string): Promise<string> {
  try {
    return file === '-' ? await readStdin() : decodeText(readFileSync(file));
  } catch (error) {
    throw new UserError(`cannot read ${file}: ${messageOf(error)}`);
  }
}

async function importFrom(file: string, options: Options): Promise<void> {
  const notes = (await import('../../project/notes.ts')).parseNotes(await textOf(file), file === '-' ? 'stdin' : file);
  const stored = await (await storeOf(options)).put(notes);
  const erased = stored.filter(({ forgotten }) => forgotten).length;
  const counts = [
    `Imported ${plural(stored.length - erased, 'note')}`,
    erased > 0 && `${erased} forgotten`,
    notes.length > stored.length && `${notes.length - stored.length} already here`,
  ];
  print(`${counts.filter(Boolean).join('; ')}.`);
}
