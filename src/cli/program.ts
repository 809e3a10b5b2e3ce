import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { commandName, registeredName } from '../questions/registry.ts';
import { type CommandModule, commandNames, loadCommand } from './commands/list.ts';

export async function runProgram(args: string[]): Promise<void> {
  const [first = '', ...rest] = args;
  const question = registeredName(first);
  const module = await loadCommand(first);
  const program = await buildProgram(module && !module.needsAllCommands ? first : undefined);
  try {
    if (args.length === 0) program.help();
    await program.parseAsync(question ? [commandName(question), ...rest] : args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  }
}

/** The whole tree of commands, or just one of those that are not questions. */
export async function buildProgram(only?: string): Promise<Command> {
  const program = new Command('codelore')
    .description("Ask a repository's code, tests, history and people. The graph is brought up to date first.")
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'codelore:').replace('\n(', ' (')) })
    .configureHelp({ subcommandTerm: (command) => command.name() });
  if (only === undefined) {
    const { questionCommands } = await import('./question-help.ts');
    program.commandsGroup('Questions:');
    for (const [name, module] of await questionCommands()) addCommand(program, name, module);
  }
  program.commandsGroup('Commands:').helpCommand(true);
  for (const name of only === undefined ? commandNames() : [only]) {
    addCommand(program, name, (await loadCommand(name)) as CommandModule);
  }
  addExamples(program, ['overview', 'callers Signer.sign --depth 2', 'help impact']);
  return program;
}

function addCommand(program: Command, name: string, { summary, examples, define }: CommandModule): void {
  const command = program.command(name).description(summary);
  define(command);
  addExamples(command, examples);
  for (const subcommand of command.commands) {
    const own = examples.filter((example) => `${example} `.startsWith(`${name} ${subcommand.name()} `));
    addExamples(subcommand, own.length > 0 ? own : [`${name} ${subcommand.name()}`]);
  }
}

function addExamples(command: Command, examples: readonly string[]): void {
  const lines = examples.map((example) => `  codelore ${example}`);
  command.addHelpText('after', ['', examples.length === 1 ? 'Example:' : 'Examples:', ...lines].join('\n'));
}
