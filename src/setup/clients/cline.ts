import { type Client, INSTRUCTIONS, inHome, SERVER_NAME, serverLaunch } from '../client.ts';
import { jsonEntry } from '../formats/json.ts';
import { markedBlock } from '../formats/text.ts';

/** Its MCP servers are set for the user only. */
export const cline: Client = {
  id: 'cline',
  name: 'Cline',
  traces: () => [inHome('.cline')],
  edits(place) {
    if (place.root) return [];
    const settings = inHome('.cline', 'data', 'settings', 'cline_mcp_settings.json');
    return [
      jsonEntry(settings, 'MCP server', ['mcpServers'], SERVER_NAME, serverLaunch(place)),
      markedBlock(inHome('.cline', 'rules', 'codelore.md'), 'instructions', INSTRUCTIONS),
    ];
  },
};
