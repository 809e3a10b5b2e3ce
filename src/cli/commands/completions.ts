import type { Command } from 'commander';
import { SHELLS } from '../completions.ts';
import { print } from '../terminal.ts';

export const summary = "Print a shell's completion script";
export const examples = [
  'completions bash > ~/.local/share/bash-completion/completions/codelore',
  'completions zsh > "${fpath[1]}/_codelore"',
  'completions fish > ~/.config/fish/completions/codelore.fish',
];
export const needsAllCommands = true;

export function define(command: Command): void {
  command
    .addArgument(command.createArgument('<shell>').choices(Object.keys(SHELLS)))
    .action((shell: keyof typeof SHELLS) => print(SHELLS[shell](command.parent as Command)));
}
