import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { hookHandler, jsonEntry, jsonStrings } from '../../src/setup/formats/json.ts';
import { markedBlock } from '../../src/setup/formats/text.ts';
import { tomlEntry } from '../../src/setup/formats/toml.ts';

const entry = { command: 'C:\\Program Files\\node "x".exe', args: ['é', 'mcp'] };
const server = jsonEntry('f', 'server', ['mcpServers'], 'codelore', entry);
const allow = jsonStrings('f', 'permissions', ['permissions', 'allow'], ['a', 'b']);
const hook = hookHandler('f', 'Stop', undefined, { command: 'node' });
const table = tomlEntry('f', 'server', 'mcp_servers', 'codelore', entry);

/** Adds twice and removes, which must give back every byte. */
function roundTrip(edits, before) {
  const found = {};
  const added = edits.reduce((text, edit) => edit.add(text, found), before);
  expect(edits.reduce((text, edit) => edit.add(text, {}), added)).toBe(added);
  expect(edits.reduce((text, edit) => edit.remove(text, found), added)).toBe(before);
  return added;
}

test('any JSON settings come back byte for byte, whatever their layout', () => {
  const settings = fc.record(
    {
      theme: fc.jsonValue({ maxDepth: 2 }),
      mcpServers: fc.dictionary(fc.constantFrom('one', 'two'), fc.constant({ command: 'x' })),
      permissions: fc.record({ allow: fc.subarray(['a', 'Bash(ls)']) }, { requiredKeys: [] }),
      hooks: fc.record(
        { Stop: fc.subarray([{ hooks: [{ type: 'command', command: 'lint' }] }]) },
        { requiredKeys: [] },
      ),
    },
    { requiredKeys: [] },
  );
  const layouts = fc.subarray([
    (text) => text.replace(/([^[{,\n])(\n\s*[}\]])/g, '$1,$2'),
    (text) => text.replaceAll('\n', ' // a, b }\n'),
    (text) => `/* top */\n${text}\n`,
    (text) => text.replaceAll('\n', '\r\n'),
    (text) => `\uFEFF${text}`,
  ]);
  fc.assert(
    fc.property(settings, fc.constantFrom('', '  ', '    ', '\t'), layouts, (value, indent, changes) => {
      const before = changes.reduce((text, change) => change(text), JSON.stringify(value, null, indent));
      const errors = [];
      const after = parse(roundTrip([server, allow, hook], before).replace('\uFEFF', ''), errors, {
        allowTrailingComma: true,
      });
      expect(errors).toEqual([]);
      expect(after.mcpServers).toEqual({ ...value.mcpServers, codelore: entry });
      expect(after.permissions.allow).toEqual([...new Set([...(value.permissions?.allow ?? []), 'a', 'b'])]);
      expect(after.hooks.Stop.slice(0, -1)).toEqual(value.hooks?.Stop ?? []);
    }),
    { seed: 4, numRuns: 300 },
  );
});

test.each(['', '\n', '{}', '{ }', '{\n}\n', '{\n  // none yet\n}\n'])('the empty settings %j come back', (before) => {
  expect(parse(roundTrip([server, allow, hook], before)).mcpServers.codelore).toEqual(entry);
});

test('what the user adds after an install survives an update and a removal', () => {
  const mine = { type: 'command', command: 'lint' };
  const settings = JSON.parse(hook.add(server.add('', {}), {}));
  settings.mcpServers.codelore.env = { FALKORDB_HOST: 'db' };
  settings.mcpServers.later = {};
  settings.hooks.Stop[0].hooks.push(mine);
  const moved = jsonEntry('f', 'server', ['mcpServers'], 'codelore', { command: 'new' }).add(
    JSON.stringify(settings),
    {},
  );
  expect(JSON.parse(moved).mcpServers.codelore).toMatchObject({ command: 'new', env: { FALKORDB_HOST: 'db' } });
  expect(JSON.parse(hook.remove(server.remove(moved, {}), {}))).toEqual({
    mcpServers: { later: {} },
    hooks: { Stop: [{ hooks: [mine] }] },
  });
});

test.each(['', 'model = "o3"', '# mine\r\n[mcp_servers.other] # too\r\ncommand = "x"\r\n\r\n# end\r\n'])(
  'the TOML %j comes back',
  (before) => expect(parseToml(roundTrip([table], before)).mcp_servers.codelore).toEqual(entry),
);

test("removing a TOML table takes its subtables, and leaves the next table's comment", () => {
  const text = `${table.add('', {})}\n[mcp_servers.codelore.env]\nA = "1"\n\n# about x\n[x]\ny = 1\n`;
  expect(table.remove(text, {}).trim()).toBe('# about x\n[x]\ny = 1');
});

test.each(['', '# Rules', '# Rules\n', '# Rules\r\n\r\n'])('the instructions %j come back', (before) => {
  expect(roundTrip([markedBlock('f', 'instructions', 'Use it.')], before)).toMatch(/^Use it\.\r?$/m);
});

test.each([
  [server, '{"a": 1,, }', /not valid JSON .* line 1/],
  [server, '[]', /does not hold a JSON object/],
  [hook, '{"hooks": {"Stop": "lint"}}', /"hooks.Stop" in it is not an array/],
  [table, 'a = ', /not valid TOML/],
  [table, 'mcp_servers = { other = { command = "x" } }', /not written as \[mcp_servers.NAME\]/],
  [markedBlock('f', 'instructions', ''), '<!-- codelore:start -->\nmine', /with no "<!-- codelore:end -->"/],
])('refusal %# names its cause', (edit, text, cause) => {
  expect(() => edit.add(text, {})).toThrow(cause);
});
