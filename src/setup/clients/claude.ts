import { join, resolve } from 'node:path';
import { tryGitSync } from '../../platform/git.ts';
import { type Client, INSTRUCTIONS, inHome, SERVER_NAME, serverLaunch } from '../client.ts';
import type { Edit } from '../edit.ts';
import { hookHandler, jsonEntry, jsonStrings } from '../formats/json.ts';
import { markedBlock } from '../formats/text.ts';
import { type Launch, PORTABLE_LAUNCH } from '../launch.ts';

/** The events that `codelore hook` answers, each with the tools that it is called for. No matcher means all. */
export const HOOK_EVENTS: Record<string, string | undefined> = {
  SessionStart: undefined,
  UserPromptSubmit: undefined,
  SubagentStart: undefined,
  PreToolUse: 'Edit|MultiEdit|Write|Agent|Task',
  PostToolUse: undefined,
  Stop: undefined,
};

/** `args` goes past the shell, so no path needs quoting. The timeout, in seconds, backs up the hook's own deadline. */
export const hookCommand = ({ command, args }: Launch): object => ({ command, args: [...args, 'hook'], timeout: 10 });

export const claudeFolder = (): string => process.env.CLAUDE_CONFIG_DIR || inHome('.claude');
const stateFile = (): string => join(process.env.CLAUDE_CONFIG_DIR || inHome(), '.claude.json');

const hooks = (file: string, launch: Launch): Edit[] =>
  Object.entries(HOOK_EVENTS).map(([event, matcher]) => hookHandler(file, event, matcher, hookCommand(launch)));

const LOCAL_SETTINGS = '.claude/settings.local.json';

/** Hooks go in the local settings, so that a teammate who lacks Codelore does not get an error at every turn. */
function projectHooks(root: string, launch: Launch): Edit[] {
  const file = join(root, LOCAL_SETTINGS);
  const git = (...args: string[]): string | undefined => tryGitSync(root, args)?.trim();
  if (git('ls-files', '--', LOCAL_SETTINGS)) return hooks(file, PORTABLE_LAUNCH);
  const exclude = git('rev-parse', '--git-path', 'info/exclude');
  if (!exclude) return hooks(file, launch);
  const marks = ['# codelore:start', '# codelore:end'] as const;
  const ignore = markedBlock(resolve(root, exclude), 'ignore rule', `/${LOCAL_SETTINGS}`, marks);
  return [...hooks(file, launch), ignore];
}

export const claude: Client = {
  id: 'claude',
  name: 'Claude Code',
  traces: () => [claudeFolder(), stateFile()],
  edits(place) {
    const { root, launch } = place;
    const settings = join(root ? join(root, '.claude') : claudeFolder(), 'settings.json');
    // Without `alwaysLoad` the agent sees only the tools' names, and searches by text instead.
    const server = { type: 'stdio', ...serverLaunch(place), alwaysLoad: true };
    const allowed = place.readOnlyTools.map((tool) => `mcp__${SERVER_NAME}__${tool}`);
    return [
      jsonEntry(root ? join(root, '.mcp.json') : stateFile(), 'MCP server', ['mcpServers'], SERVER_NAME, server),
      jsonStrings(settings, 'permissions', ['permissions', 'allow'], allowed),
      ...(root ? projectHooks(root, launch) : hooks(settings, launch)),
      markedBlock(join(root ?? claudeFolder(), 'CLAUDE.md'), 'instructions', INSTRUCTIONS),
    ];
  },
};
