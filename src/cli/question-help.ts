import { type Command, Option } from 'commander';
import { type Parameter, parametersOf } from '../questions/parameters.ts';
import type { Question } from '../questions/question.ts';
import { commandName, loadQuestions } from '../questions/registry.ts';
import type { CommandModule } from './commands/list.ts';

/** The questions as commands, for help, suggestions and completions. Asking one does not go through these. */
export async function questionCommands(): Promise<[string, CommandModule][]> {
  return (await loadQuestions()).map((question) => {
    const name = commandName(question.name);
    const examples = [`${name} ${question.example}`.trim()];
    return [name, { summary: question.summary, examples, define: (command) => define(command, question) }];
  });
}

function define(command: Command, question: Question): void {
  for (const parameter of parametersOf(question)) {
    if (parameter.isSubject) {
      const name = parameter.type === 'list' ? `${parameter.name}...` : parameter.name;
      command.argument(parameter.required ? `<${name}>` : `[${name}]`, `${parameter.description}; - reads stdin`);
    } else command.addOption(optionFor(parameter));
  }
  if (question.name === 'tests')
    command.option('--run', 'Run the sample and then, without --limit, the other affected tests');
  if (question.name !== 'cypher') {
    command.option('--brain <org>', "Ask an organisation's brain instead of this repository");
    command.option('--team', "Ask the team's graph instead of this repository");
    command.option(
      '--repo <name>',
      "Which of the team's repositories (default: this one, or one that has the subject)",
    );
  }
  command.option('--graph <name>', "Which of the team's graphs (default: FALKORDB_GRAPH, or codelore)");
  if (question.details) command.addHelpText('after', `\n${question.details}`);
  command.option('--json', 'Print the data, the evidence and the text as one object');
}

function optionFor({ flag, type, description, choices, default: byDefault }: Parameter): Option {
  if (type === 'boolean') {
    return byDefault ? new Option(`--no${flag.slice(1)}`, `Turn off: ${description}`) : new Option(flag, description);
  }
  const option = new Option(`${flag} <${type === 'number' ? 'n' : 'text'}>`, description).default(byDefault);
  return choices ? option.choices(choices) : option;
}
