// Claude Code's transcripts. Their format is its own affair, so whatever is not understood is passed over.
import { createReadStream, existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { UserError } from '../../platform/errors.ts';
import type { SessionStore, Step } from '../../store/lasting/sessions.ts';
import { taskOf } from './prompts.ts';
import { fieldsOf, pathWithin, textOf, toolUse } from './tools.ts';

type Fields = Record<string, unknown>;

const transcriptsIn = (folder: string): string[] =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => join(folder, name));

/** The transcripts of sessions that began in `root` or below it. Folders' names are lossy, so a few may be of others. */
export function findTranscripts(claudeFolder: string, root: string): string[] {
  const projects = join(claudeFolder, 'projects');
  const name = root.replace(/[^A-Za-z0-9]/g, '-');
  const folders = existsSync(projects) ? readdirSync(projects) : [];
  return folders
    .filter((each) => `${each}-`.startsWith(`${name}-`))
    .flatMap((each) => transcriptsIn(join(projects, each)));
}

export function transcriptsAt(path: string): string[] {
  if (!existsSync(path)) throw new UserError(`there is no file or folder ${path}`);
  return statSync(path).isDirectory() ? transcriptsIn(path) : [path];
}

async function* entriesOf(file: string): AsyncGenerator<Fields> {
  for await (const line of createInterface({ input: createReadStream(file), crlfDelay: Infinity })) {
    try {
      yield fieldsOf(JSON.parse(line.trim()));
    } catch {
      // The last line of a running session may be half written.
    }
  }
}

function blocksOf(entry: Fields): Fields[] {
  const { content } = fieldsOf(entry.message);
  return Array.isArray(content) ? content.map(fieldsOf) : [{ type: 'text', text: content }];
}

/** Undefined when the session began outside `root`. */
async function readSteps(root: string, file: string, isSubagent: boolean): Promise<Step[] | undefined> {
  // By id, because a message is written again for each of its parts.
  const steps = new Map<unknown, Step>();
  let isOurs = false;
  let time = Math.floor(statSync(file).mtimeMs / 1000);
  for await (const entry of entriesOf(file)) {
    if (!isOurs && entry.cwd) {
      if (pathWithin(root, textOf(entry.cwd)) === undefined) return undefined;
      isOurs = true;
    }
    time = Math.floor(Date.parse(textOf(entry.timestamp)) / 1000) || time;
    const isPrompt = entry.type === 'user' && !isSubagent && !entry.isMeta && !entry.isSidechain;
    for (const block of blocksOf(entry)) {
      const task = isPrompt && block.type === 'text' ? taskOf(textOf(block.text)) : undefined;
      if (task) steps.set(entry.uuid ?? entry, { time, task });
      if (block.type === 'tool_use') {
        const { isSearch, touch } = toolUse(root, textOf(block.name), fieldsOf(block.input));
        steps.set(block.id ?? block, { time, isSearch, touch });
      }
      const failed = block.is_error ? steps.get(block.tool_use_id) : undefined;
      if (failed && 'touch' in failed) failed.touch = undefined;
    }
  }
  return [...steps.values()];
}

/** Gives how many of the transcripts were sessions of this project. Importing one again replaces it. */
export async function importTranscripts(store: SessionStore, root: string, files: readonly string[]): Promise<number> {
  let imported = 0;
  for (const file of files) {
    let steps = await readSteps(root, file, false);
    if (!steps?.length) continue;
    for (const subagent of transcriptsIn(join(file.replace(/\.jsonl$/, ''), 'subagents'))) {
      steps = steps.concat((await readSteps(root, subagent, true)) ?? []);
    }
    store.replace(
      basename(file, '.jsonl'),
      steps.sort((a, b) => a.time - b.time),
    );
    imported++;
  }
  return imported;
}
