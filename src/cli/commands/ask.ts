import type { Command } from 'commander';
import type { AskOptions } from '../chat.ts';

export const summary = 'Chat about the repository in plain words, with a model or without one';
export const examples = [
  'ask "What could break if I change Signer.sign?"',
  'ask --continue "Who knows it best?"',
  'ask',
];

export function define(command: Command): void {
  command
    .argument('[question...]', 'With none, a terminal goes on asking for more')
    .option('-c, --continue', 'Go on with the latest chat')
    .option('--brain <org>', "Ask an organisation's brain")
    .option('--team', "Ask the team's graph")
    .option('--graph <name>', 'Which team graph')
    .option('--repo <name>', 'Which of its repositories')
    .option('--json', 'Print the answer with its steps and evidence as JSON')
    .action(async (words: string[], options: AskOptions) => (await import('../chat.ts')).runChat(words, options));
}
