// The process that Claude Code starts for each event. It only passes the event on, so that it is quick, and so that no
// build or crash can keep it from ending on time with status 0.
import { writeSync } from 'node:fs';
import { callDaemon, daemonIsOff, delegate } from '../live/client.ts';
import { statOf } from '../platform/files.ts';
import { findRoot, gitFolders, INDEX_FOLDER, isTooWide } from '../platform/paths.ts';
import { type HookEvent, parseEvent } from './event.ts';

const DEADLINE_MS = 2000;
const EVENTS = /^(?:SessionStart|UserPromptSubmit|SubagentStart|PreToolUse|PostToolUse|Stop)$/;

/** Has the daemon follow the project, starting one if need be. */
async function enlist(root: string): Promise<void> {
  await (await import('../live/projects.ts')).register(root);
  await (await import('../live/control.ts')).startDaemon();
  await callDaemon({ kind: 'register', root, fromAgent: true });
}

async function answerAlone(root: string, payload: HookEvent): Promise<string> {
  const worker = new (await import('../live/worker.ts')).Worker(root, { detached: true });
  return String((await worker.run({ kind: 'hook', payload, env: {} })).result);
}

async function answer(event: HookEvent): Promise<string> {
  const root = findRoot(event.cwd);
  if (!EVENTS.test(event.name) || isTooWide(root) || !(gitFolders(root) || statOf(`${root}/${INDEX_FOLDER}`)))
    return '';
  if (daemonIsOff()) return answerAlone(root, event);
  const ask = (): Promise<string | undefined> => delegate(root, { kind: 'hook', payload: event, fromAgent: true });
  if (event.name === 'SessionStart') {
    (await import('./memory.ts')).startSession(root, event);
    // The daemon may be building for a while yet, and a session does not wait for that.
    await enlist(root);
    return '';
  }
  const warm = await ask();
  if (warm !== undefined) return warm;
  // A work tree may be new since the session began. A daemon that the user has stopped stays so.
  if ((await import('../live/projects.ts')).isProject(root)) return answerAlone(root, event);
  await enlist(root);
  return (await ask()) ?? '';
}

export async function runHook(): Promise<void> {
  const deadline = Number(process.env.CODELORE_HOOK_DEADLINE_MS) || DEADLINE_MS;
  const timer = setTimeout(() => process.exit(0), deadline);
  process.on('uncaughtException', () => process.exit(0));
  try {
    const event = parseEvent(await readInput(), Date.now() + deadline);
    const additionalContext = await answer(event);
    const output = { hookSpecificOutput: { hookEventName: event.name, additionalContext } };
    if (additionalContext) writeSync(1, `${JSON.stringify(output)}\n`);
  } catch (error) {
    // Claude Code shows this in its debug log only.
    writeSync(2, `codelore hook: ${error}\n`);
  }
  clearTimeout(timer);
  process.exit(0);
}

/** As a stream, so that the deadline also holds when the input never ends. */
async function readInput(): Promise<string> {
  let text = '';
  for await (const chunk of process.stdin.setEncoding('utf8')) text += chunk;
  return text;
}
