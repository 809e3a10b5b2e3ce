import { type Client, inAppData, SERVER_NAME, serverLaunch } from '../client.ts';
import { jsonEntry } from '../formats/json.ts';

/** It has no projects and no instructions file: the server's own instructions tell it to pass `projectPath`. */
export const claudeDesktop: Client = {
  id: 'claude-desktop',
  name: 'Claude Desktop',
  traces: () => [inAppData('Claude')],
  edits(place) {
    const file = inAppData('Claude', 'claude_desktop_config.json');
    return place.root ? [] : [jsonEntry(file, 'MCP server', ['mcpServers'], SERVER_NAME, serverLaunch(place))];
  },
};
