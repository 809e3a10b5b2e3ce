// Decides what to tell the agent. This runs in a worker, beside the graph.
import { NOTE_PREFIX } from '../graph/notes.ts';
import { taskOf } from '../ingest/sessions/prompts.ts';
import { toolUse } from '../ingest/sessions/tools.ts';
import { lastingFolder } from '../platform/paths.ts';
import { contextOf } from '../project/context.ts';
import type { Project } from '../project/project.ts';
import { afterSearch } from '../questions/agent/after-search.ts';
import { leftBehind, type Site, usedSymbols } from '../questions/agent/left-behind.ts';
import type { Note } from '../questions/agent/note.ts';
import { usualPartners } from '../questions/agent/usual-partners.ts';
import { prepare } from '../questions/answer.ts';
import { fitting } from '../questions/format.ts';
import type { TaskMap } from '../questions/locate/context.ts';
import { REMEMBERED_HEADING, type Remembered, rememberedAbout } from '../questions/memory/unasked.ts';
import { notesIn } from '../store/lasting/notes.ts';
import { type Step, sessionsAreOn, sessionsOf } from '../store/lasting/sessions.ts';
import type { HookEvent } from './event.ts';
import { keepBeforeEdit, startSession, takeBeforeEdit, update } from './memory.ts';

interface Turn {
  event: HookEvent;
  root: string;
  fresh(): Promise<Project>;
}

const MAP_HEADING = "Codelore's graph of this repository puts this code nearest to the task, best first:";
const NOTES_HEADING = "From Codelore's graph of this repository:";
const MOST_TOKENS = 500;
const MOST_REMEMBERED = 2000;

const isLate = ({ event }: Turn): boolean => Date.now() > event.expiresAt;

function record({ root, event }: Turn, step: Step): void {
  try {
    if (event.session && sessionsAreOn()) sessionsOf(root).record(event.session, step);
  } catch {
    // A full disk or a newer format costs the record, not the agent's notes. `sessions` names the cause.
  }
}

const now = (): number => Math.floor(Date.now() / 1000);

/** The notes that this agent has not had yet, which from now on it has. */
function tell(turn: Turn, heading: string, notes: readonly Note[]): string {
  if (notes.length === 0 || isLate(turn)) return '';
  return update(turn.root, turn.event, ({ told }) => {
    const agent = `agent ${turn.event.agent}`;
    const news = notes.filter(({ key }) => !told[agent]?.includes(key));
    const lines = fitting(
      news.map(({ text }) => text.replace(/\p{Cc}/gu, ' ')),
      MOST_TOKENS,
    );
    told[agent] = [...(told[agent] ?? []), ...news.slice(0, lines.length).map(({ key }) => key)].slice(
      -MOST_REMEMBERED,
    );
    return lines.length > 0 ? [heading, ...lines].join('\n') : '';
  });
}

async function mapFor(turn: Turn, task: string | undefined): Promise<Note[]> {
  if (!task) return [];
  const project = await turn.fresh();
  if (isLate(turn)) return [];
  const prepared = await prepare({ question: 'context', folder: turn.root, input: { query: task } });
  const { data } = await project.answer(prepared, { refresh: false });
  const { weak, entries, remembered = [] } = data as TaskMap & Partial<Remembered>;
  const places = weak ? [] : entries.map(({ id, text }) => ({ key: `place ${id}`, text }));
  return [...places, ...remembered.map(({ id, row }) => ({ key: id, text: row }))];
}

function tellMap(turn: Turn, map: readonly Note[]): string {
  const places = map.filter(({ key }) => !key.startsWith(NOTE_PREFIX));
  const remembered = map.filter((note) => !places.includes(note));
  return [tell(turn, MAP_HEADING, places), tell(turn, REMEMBERED_HEADING, remembered)].filter(Boolean).join('\n');
}

async function onPrompt(turn: Turn): Promise<string> {
  const task = taskOf(turn.event.prompt);
  if (!task) return '';
  record(turn, { time: now(), task });
  const map = await mapFor(turn, task);
  update(turn.root, turn.event, (memory) => Object.assign(memory, { map, delegated: [] }));
  return tellMap(turn, map);
}

async function onSubagent(turn: Turn): Promise<string> {
  const map = update(turn.root, turn.event, ({ delegated, map }) => {
    const at = delegated.findIndex(({ agentType }) => agentType === turn.event.agentType || !agentType);
    return at < 0 ? map : (delegated.splice(at, 1)[0]?.map ?? []);
  });
  return tellMap(turn, map);
}

async function beforeTool(turn: Turn): Promise<string> {
  const { root, event } = turn;
  const { touch } = toolUse(root, event.tool, event.input);
  if (touch?.kind === 'EDITED') {
    const symbols = await (await turn.fresh()).read((graph) => usedSymbols(graph, touch.path));
    if (!isLate(turn)) keepBeforeEdit(root, event, touch.path, symbols);
  } else if (event.tool === 'Agent' || event.tool === 'Task') {
    const map = await mapFor(turn, taskOf(event.prompt));
    update(root, event, ({ delegated }) => delegated.push({ agentType: event.agentType, map }));
  }
  return '';
}

async function afterEdit({ root, event, fresh }: Turn, path: string): Promise<Note[]> {
  const edited = update(root, event, (memory) => {
    memory.edited = [...new Set(memory.edited).add(path)];
    return memory.edited;
  });
  const before = takeBeforeEdit(root, event, path);
  const isWritten = (site: Site): boolean => site.path === path && event.written.includes(site.text.trim());
  return (await fresh()).read(async (graph) => [
    ...(await leftBehind(contextOf(root, graph), path, before, isWritten)),
    ...(await usualPartners(graph, path, edited)),
  ]);
}

async function rememberedOf({ root, fresh }: Turn, path: string): Promise<Note[]> {
  if (await notesIn(lastingFolder(root)).isEmpty()) return [];
  const { remembered } = await (await fresh()).read((graph) =>
    rememberedAbout({ ...contextOf(root, graph), evidence: { add() {} } }, { subjects: [path] }),
  );
  return remembered.map(({ id, row }) => ({ key: id, text: row }));
}

async function afterTool(turn: Turn): Promise<string> {
  const { root, event } = turn;
  const { isSearch, pattern, touch } = toolUse(root, event.tool, event.input);
  record(turn, { time: now(), isSearch, touch });
  if (touch) {
    const warnings = touch.kind === 'EDITED' ? tell(turn, NOTES_HEADING, await afterEdit(turn, touch.path)) : '';
    return [warnings, tell(turn, REMEMBERED_HEADING, await rememberedOf(turn, touch.path))].filter(Boolean).join('\n');
  }
  if (!pattern) return '';
  return tell(
    turn,
    NOTES_HEADING,
    await (await turn.fresh()).read((graph) => afterSearch(graph, pattern, event.output)),
  );
}

/** Says nothing: any text at Stop would make the agent go on. */
async function sync({ fresh }: Turn): Promise<string> {
  await fresh();
  return '';
}

/** Reached only where no daemon does the warming. */
async function onStart({ root, event, fresh }: Turn): Promise<string> {
  startSession(root, event);
  await (await fresh()).satisfy(['history']);
  return '';
}

const HANDLERS: Record<string, (turn: Turn) => Promise<string>> = {
  SessionStart: onStart,
  UserPromptSubmit: onPrompt,
  SubagentStart: onSubagent,
  PreToolUse: beforeTool,
  PostToolUse: afterTool,
  Stop: sync,
};

/** The text to add to the agent's context, which is empty when there is nothing to say. */
export async function respond(payload: object, root: string, fresh: Turn['fresh']): Promise<string> {
  const event = payload as HookEvent;
  return (await HANDLERS[event.name]?.({ event, root, fresh })) ?? '';
}
