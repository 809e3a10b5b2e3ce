import { join } from 'node:path';
import { type Client, INSTRUCTIONS, inHome, SERVER_NAME, serverLaunch } from '../client.ts';
import { markedBlock } from '../formats/text.ts';
import { tomlEntry } from '../formats/toml.ts';

const userFolder = (): string => process.env.CODEX_HOME || inHome('.codex');

export const codex: Client = {
  id: 'codex',
  name: 'Codex',
  traces: () => [userFolder()],
  edits(place) {
    const settings = join(place.root ? join(place.root, '.codex') : userFolder(), 'config.toml');
    return [
      tomlEntry(settings, 'MCP server', 'mcp_servers', SERVER_NAME, serverLaunch(place)),
      markedBlock(join(place.root ?? userFolder(), 'AGENTS.md'), 'instructions', INSTRUCTIONS),
    ];
  },
};
