import type { Command } from 'commander';
import { runHook } from '../../hooks/run.ts';

export const summary = 'Answer one Claude Code hook event from stdin (install sets this up)';
export const examples = ['hook < event.json'];

export function define(command: Command): void {
  // Exit status 2 would block the agent.
  command.allowUnknownOption().allowExcessArguments().action(runHook);
}

export const runBare = runHook;
