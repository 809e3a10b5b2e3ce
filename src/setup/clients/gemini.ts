import { join } from 'node:path';
import { type Client, INSTRUCTIONS, inHome, SERVER_NAME, serverLaunch } from '../client.ts';
import { jsonEntry } from '../formats/json.ts';
import { markedBlock } from '../formats/text.ts';

export const gemini: Client = {
  id: 'gemini',
  name: 'Gemini CLI',
  traces: () => [inHome('.gemini')],
  edits(place) {
    const folder = join(place.root ?? inHome(), '.gemini');
    return [
      jsonEntry(join(folder, 'settings.json'), 'MCP server', ['mcpServers'], SERVER_NAME, serverLaunch(place)),
      markedBlock(join(place.root ?? folder, 'GEMINI.md'), 'instructions', INSTRUCTIONS),
    ];
  },
};
