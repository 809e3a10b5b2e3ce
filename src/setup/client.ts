import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Edit } from './edit.ts';
import { type Launch, PORTABLE_LAUNCH } from './launch.ts';

/** Where an install goes, and what it may write there. */
export interface Place {
  /** The project's root for `--project`, whose files a team shares. Undefined for the user's own settings. */
  root?: string;
  /** Starts Codelore on this machine. */
  launch: Launch;
  /** The MCP tools that change nothing. */
  readOnlyTools: readonly string[];
}

export interface Client {
  /** As `--target` spells it. */
  id: string;
  name: string;
  /** Files or folders of which one exists when the client has run on this machine. */
  traces(): string[];
  /** The MCP server's entry comes first. Empty when the client has no settings for such a place. */
  edits(place: Place): Edit[];
}

export const SERVER_NAME = 'codelore';

export const INSTRUCTIONS = `## Codelore

The \`codelore\` MCP tools answer from an always-fresh graph of this repository, in one call where text search takes several.

- \`explore\`: the source that matters for a task or a bug report. Start here.
- \`search\`, \`node\`: find a symbol, and read it without opening its file.
- \`callers\`, \`callees\`, \`impact\`: what a change may break. \`tests\`: which tests to run after it.
- \`who_knows\`, \`decision_trail\`: whom to ask, and why the code is so.

Each is also a command, as in \`codelore callers NAME\`. Text search remains the tool for strings and comments.`;

/** The command that serves MCP. Shared files name no path of this machine. */
export function serverLaunch(place: Place, ...flags: string[]): Launch {
  const { command, args } = place.root ? PORTABLE_LAUNCH : place.launch;
  return { command, args: [...args, 'mcp', ...flags] };
}

export const inHome = (...parts: string[]): string => join(homedir(), ...parts);

export const inConfigHome = (...parts: string[]): string =>
  join(process.env.XDG_CONFIG_HOME || inHome('.config'), ...parts);

/** Where desktop applications keep their settings. */
export function inAppData(...parts: string[]): string {
  if (process.platform === 'darwin') return inHome('Library', 'Application Support', ...parts);
  if (process.platform === 'win32') return join(process.env.APPDATA || inHome('AppData', 'Roaming'), ...parts);
  return inConfigHome(...parts);
}
