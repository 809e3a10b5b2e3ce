// Completion scripts for shells. They are static, so that pressing Tab never starts a process.
import type { Command, Option } from 'commander';

/** What may follow one command, such as `daemon` or `daemon start`. */
interface Level {
  path: string[];
  words: { word: string; description: string }[];
  options: readonly Option[];
  /** False where only a subcommand or a fixed choice may follow. */
  takesFiles: boolean;
}

export const SHELLS = { bash, zsh, fish };

function levelsOf(command: Command, path: string[] = []): Level[] {
  const help = command.createHelp();
  const subcommands = help.visibleCommands(command);
  const choices = command.registeredArguments.flatMap((argument) => argument.argChoices ?? []);
  const words = [
    ...subcommands.map((each) => ({ word: each.name(), description: each.description() })),
    ...choices.map((word) => ({ word, description: '' })),
  ];
  const options = help.visibleOptions(command).filter((option) => option.long);
  const inner = subcommands.flatMap((each) => levelsOf(each, [...path, each.name()]));
  return [{ path, words, options, takesFiles: words.length === 0 }, ...inner];
}

const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** Arms of a `case` on the words typed so far, the most specific first. */
function arms(program: Command, body: (level: Level) => string): string[] {
  return levelsOf(program)
    .sort((a, b) => b.path.length - a.path.length)
    .map((level) => `    ${quoted(level.path.map((word) => `${word} `).join(''))}*) ${body(level)} ;;`);
}

/** Arms of a `case` on the command and the word before the cursor. */
function choiceArms(program: Command, body: (choices: string) => string): string[] {
  return levelsOf(program).flatMap(({ path, options }) =>
    options.flatMap(({ long, argChoices }) =>
      argChoices ? `    ${quoted(`${path.join(' ')} `)}*${quoted(`${long} `)}) ${body(argChoices.join(' '))} ;;` : [],
    ),
  );
}

function bash(program: Command): string {
  const offer = ({ words, options }: Level): string =>
    `words=${quoted(words.map(({ word }) => word).join(' '))} flags=${quoted(options.map(({ long }) => long).join(' '))}`;
  return [
    '_codelore() {',
    '  local current=${COMP_WORDS[COMP_CWORD]} words flags',
    '  case "${COMP_WORDS[*]:1:COMP_CWORD-1} " in',
    ...choiceArms(program, (choices) => `words=${quoted(choices)}`),
    ...arms(program, offer),
    '  esac',
    '  [[ $current == -* ]] && words=$flags',
    '  COMPREPLY=($(compgen -W "$words" -- "$current"))',
    '}',
    'complete -o default -F _codelore codelore',
  ].join('\n');
}

function zsh(program: Command): string {
  const list = (items: [string | undefined, string][]): string =>
    `(${items.map(([word, description]) => quoted(description ? `${word}:${description}` : `${word}`)).join(' ')})`;
  const offer = ({ words, options }: Level): string =>
    `choices=${list(words.map((each) => [each.word, each.description]))} flags=${list(options.map((each) => [each.long, each.description]))}`;
  return [
    '#compdef codelore',
    '_codelore() {',
    '  local -a choices flags',
    '  case "${words[2,CURRENT-1]} " in',
    ...choiceArms(program, (choices) => `choices=(${choices})`),
    ...arms(program, offer),
    '  esac',
    '  [[ ${words[CURRENT]} == -* ]] && choices=("${flags[@]}")',
    '  if (( $#choices )); then _describe codelore choices; else _files; fi',
    '}',
    'if [[ ${funcstack[1]} == _codelore ]]; then _codelore "$@"; else compdef _codelore codelore; fi',
  ].join('\n');
}

function fish(program: Command): string {
  const text = (value: string): string => `'${value.replace(/['\\]/g, '\\$&')}'`;
  const lines = levelsOf(program).flatMap(({ path, words, options, takesFiles }) => {
    const start = `complete -c codelore -n ${text(`__codelore_${takesFiles ? 'within' : 'at'} ${path.join(' ')}`.trim())}`;
    return [
      ...words.map(({ word, description }) => `${start} -f -a ${text(word)} -d ${text(description)}`),
      ...options.map(({ long = '', required, argChoices, description }) => {
        const value = argChoices ? ` -x -a ${text(argChoices.join(' '))}` : required ? ' -r' : '';
        return `${start} -l ${long.slice(2)}${value} -d ${text(description)}`;
      }),
    ];
  });
  return [
    'function __codelore_at',
    '  set -l typed (commandline -opc)',
    '  test "$typed[2..]" = "$argv"',
    'end',
    'function __codelore_within',
    '  set -l typed (commandline -opc)',
    '  string match -q -- "$argv *" "$typed[2..] "',
    'end',
    ...lines,
  ].join('\n');
}
