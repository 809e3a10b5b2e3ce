import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Client, INSTRUCTIONS, inConfigHome, SERVER_NAME, serverLaunch } from '../client.ts';
import type { Edit } from '../edit.ts';
import { jsonEntry, jsonValueAt } from '../formats/json.ts';
import { markedBlock } from '../formats/text.ts';

/** Version 2 also reads version 1's `mcp.NAME`, so `mcp.servers.NAME` is written only where the file uses it. */
function serverEntry(file: string, entry: object): Edit {
  const under = (...parent: string[]): Edit => jsonEntry(file, 'MCP server', parent, SERVER_NAME, entry);
  const [first, second] = [under('mcp'), under('mcp', 'servers')];
  return {
    ...first,
    add: (text, found) => (jsonValueAt(text, ['mcp', 'servers']) ? second : first).add(text, found),
    remove: (text, found) => first.remove(second.remove(text, found), found),
  };
}

export const opencode: Client = {
  id: 'opencode',
  name: 'opencode',
  traces: () => [inConfigHome('opencode')],
  edits(place) {
    const folder = place.root ?? inConfigHome('opencode');
    const commented = join(folder, 'opencode.jsonc');
    const { command, args } = serverLaunch(place);
    return [
      serverEntry(existsSync(commented) ? commented : join(folder, 'opencode.json'), {
        type: 'local',
        command: [command, ...args],
      }),
      markedBlock(join(folder, 'AGENTS.md'), 'instructions', INSTRUCTIONS),
    ];
  },
};
