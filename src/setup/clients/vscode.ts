import { join } from 'node:path';
import { type Client, INSTRUCTIONS, inAppData, inHome, SERVER_NAME, serverLaunch } from '../client.ts';
import { jsonEntry } from '../formats/json.ts';
import { rulesFile } from '../formats/text.ts';

export const vscode: Client = {
  id: 'vscode',
  name: 'VS Code',
  traces: () => [inAppData('Code', 'User')],
  edits(place) {
    const { root } = place;
    const settings = root ? join(root, '.vscode', 'mcp.json') : inAppData('Code', 'User', 'mcp.json');
    const rules = join(root ? join(root, '.github') : inHome('.copilot'), 'instructions', 'codelore.instructions.md');
    return [
      jsonEntry(settings, 'MCP server', ['servers'], SERVER_NAME, { type: 'stdio', ...serverLaunch(place) }),
      rulesFile(rules, INSTRUCTIONS, "applyTo: '**'"),
    ];
  },
};
