import { join } from 'node:path';
import { type Client, INSTRUCTIONS, inHome, SERVER_NAME, serverLaunch } from '../client.ts';
import { jsonEntry } from '../formats/json.ts';
import { rulesFile } from '../formats/text.ts';

export const cursor: Client = {
  id: 'cursor',
  name: 'Cursor',
  traces: () => [inHome('.cursor')],
  edits(place) {
    const folder = join(place.root ?? inHome(), '.cursor');
    // Cursor does not start servers in the workspace.
    const launch = serverLaunch(place, '--root', '${workspaceFolder}');
    const server = jsonEntry(join(folder, 'mcp.json'), 'MCP server', ['mcpServers'], SERVER_NAME, launch);
    // A user's own rules are kept in Cursor's account settings, not in a file.
    if (!place.root) return [server];
    return [server, rulesFile(join(folder, 'rules', 'codelore.mdc'), INSTRUCTIONS, 'alwaysApply: true')];
  },
};
