import type { Command } from 'commander';

/** What a file in this folder exports. It imports commander's types only, so that `runBare` stays quick. */
export interface CommandModule {
  summary: string;
  /** Command lines without `codelore`. Each also shows in the help of the subcommand that it uses. */
  examples: readonly string[];
  /** Adds the options, subcommands and action. */
  define(command: Command): void;
  /** Runs the command when it has no arguments, without loading the parser. */
  runBare?(): Promise<void>;
  /** True when the command looks at the others, which are otherwise not loaded. */
  needsAllCommands?: boolean;
}

/** Every command that is not a question, in the order that help shows them. */
const COMMANDS: Record<string, () => Promise<CommandModule>> = {
  // The graph
  index: () => import('./index.ts'),
  status: () => import('./status.ts'),
  export: () => import('./export.ts'),
  // Tests and history
  coverage: () => import('./coverage.ts'),
  brain: () => import('./brain.ts'),
  notes: () => import('./notes.ts'),
  // Agents and servers
  team: () => import('./team.ts'),
  ask: () => import('./ask.ts'),
  serve: () => import('./serve.ts'),
  mcp: () => import('./mcp.ts'),
  hook: () => import('./hook.ts'),
  sessions: () => import('./sessions.ts'),
  // Setting up
  init: () => import('./init.ts'),
  daemon: () => import('./daemon.ts'),
  install: () => import('./install.ts'),
  uninstall: () => import('./uninstall.ts'),
  doctor: () => import('./doctor.ts'),
  completions: () => import('./completions.ts'),
};

export function commandNames(): string[] {
  return Object.keys(COMMANDS);
}

export async function loadCommand(name: string): Promise<CommandModule | undefined> {
  return Object.hasOwn(COMMANDS, name) ? COMMANDS[name]?.() : undefined;
}
