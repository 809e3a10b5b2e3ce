import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Runs Claude Code on one prompt, with `env` as its whole environment, and gives the events that it printed. */
export async function runClaude({ claude, cwd, env, prompt, flags = [], seconds = 900 }) {
  const args = ['--print', '--output-format', 'stream-json', '--verbose', ...flags];
  const quiet = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', DISABLE_AUTOUPDATER: '1' };
  const child = spawn(claude, args, {
    cwd,
    env: { ...env, ...quiet },
    timeout: 1000 * seconds,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  child.stdin.end(prompt);
  const [output] = await Promise.all([child.stdout.setEncoding('utf8').toArray(), once(child, 'close')]);
  return output
    .join('')
    .split('\n')
    .filter((line) => line.startsWith('{') && line.endsWith('}'))
    .map((line) => JSON.parse(line));
}

/** Each tool call once, those of subagents included. */
export function toolCalls(events) {
  const blocks = events.filter(({ type }) => type === 'assistant').flatMap(({ message }) => message.content);
  return [...new Map(blocks.filter(({ type }) => type === 'tool_use').map((block) => [block.id, block])).values()];
}
