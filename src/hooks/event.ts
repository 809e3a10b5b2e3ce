import { fieldsOf, textOf } from '../ingest/sessions/tools.ts';

/** What Codelore uses of a Claude Code hook event, cut to a size that crosses a socket at once. */
export interface HookEvent {
  name: string;
  session: string;
  cwd: string;
  /** Empty for the main agent. */
  agent: string;
  agentType: string;
  /** Why a session starts. */
  source: string;
  /** The user's, or the one that a subagent is about to be given. */
  prompt: string;
  tool: string;
  input: Record<string, string>;
  /** The text that an edit put in its file. */
  written: string;
  /** What a search printed. */
  output: string;
  /** The time after which nobody waits for the answer. */
  expiresAt: number;
}

const MOST_CHARACTERS = 32_000;

/** A long prompt is mostly a pasted log, with the task before or after it. */
function cut(value: unknown): string {
  const text = textOf(value);
  const half = MOST_CHARACTERS / 2;
  return text.length > MOST_CHARACTERS ? `${text.slice(0, half)}\n${text.slice(-half)}` : text;
}

function outputOf(response: unknown): string {
  const { stdout, content, filenames } = fieldsOf(response);
  return cut(textOf(response) || stdout || content || (Array.isArray(filenames) ? filenames.join('\n') : ''));
}

export function parseEvent(json: string, expiresAt: number): HookEvent {
  const event = fieldsOf(JSON.parse(json.trim()));
  const input = fieldsOf(event.tool_input);
  const edits = Array.isArray(input.edits) ? input.edits : [input];
  const used = ['file_path', 'notebook_path', 'pattern', 'command'].filter((name) => name in input);
  return {
    name: textOf(event.hook_event_name),
    session: cut(event.session_id),
    cwd: textOf(event.cwd) || process.cwd(),
    agent: cut(event.agent_id),
    agentType: cut(event.agent_type ?? input.subagent_type),
    source: cut(event.source),
    prompt: cut(event.prompt ?? input.prompt),
    tool: cut(event.tool_name),
    input: Object.fromEntries(used.map((name) => [name, cut(input[name])])),
    written: cut(input.content ?? edits.map((edit) => textOf(fieldsOf(edit).new_string)).join('\n')),
    output: 'pattern' in input || 'command' in input ? outputOf(event.tool_response) : '',
    expiresAt,
  };
}
