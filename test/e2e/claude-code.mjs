// Runs the real Claude Code against a scripted model, with a scratch home and an emptied environment, in a network
// namespace that has loopback only. Optional, and for Linux. usage: npm run test:claude -- PROGRAM
import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { runClaude } from '../../bench/agent/claude.mjs';
import { asScratchUser } from '../../bench/live/common.mjs';
import { git } from '../../bench/locate/fixes.mjs';
import { scriptedModel } from './scripted-model.mjs';

const [given, stage] = process.argv.slice(2);
if (!given) throw new Error('usage: npm run test:claude -- PROGRAM');
const claude = resolve(given);
const repository = resolve(import.meta.dirname, '../..');

if (stage !== 'isolated') {
  const inside = [
    'sh',
    '-c',
    'ip link set lo up && exec "$@"',
    'sh',
    process.execPath,
    import.meta.filename,
    claude,
    'isolated',
  ];
  const env = { PATH: `${dirname(process.execPath)}:/usr/bin:/bin:/usr/sbin:/sbin` };
  const { status, error } = spawnSync('unshare', ['--map-root-user', '--net', ...inside], { env, stdio: 'inherit' });
  if (error) throw error;
  process.exit(status ?? 1);
}
assert.deepEqual(Object.keys(networkInterfaces()), ['lo']);

const PRICES = 'export function addTax(price) {\n  return price * 2;\n}\n';
const CART =
  "import { addTax } from './prices.mjs';\n\nexport function cartTotal(price) {\n  return addTax(price);\n}\n";

function commit(root, message, files) {
  for (const [path, text] of Object.entries(files)) writeFileSync(join(root, path), text);
  git(root, 'add', '--all');
  git(root, '-c', 'user.name=Ada', '-c', 'user.email=ada@example.com', 'commit', '--quiet', '-m', message);
}

function shopIn(home) {
  const root = join(home, 'shop');
  mkdirSync(root);
  git(root, 'init', '--quiet');
  commit(root, 'Start', { 'prices.mjs': PRICES, 'cart.mjs': CART, 'mail.mjs': 'export function sendReceipt() {}\n' });
  return root;
}

const editing = (old_string, new_string) => [
  { name: 'Read', input: { file_path: 'prices.mjs' } },
  { name: 'Edit', input: { file_path: 'prices.mjs', old_string, new_string } },
];

for (const [way, prefix] of [
  ['install', 'mcp__codelore__'],
  ['the plugin', 'mcp__plugin_codelore_codelore__'],
]) {
  test(`through ${way}, it connects, calls a tool and fires the hooks`, () =>
    asScratchUser(async ({ home, env, codelore }) => {
      const cwd = shopIn(home);
      const flags = ['--permission-mode', 'acceptEdits'];
      if (way === 'install') codelore(cwd, ['install', '--yes', '--target', 'claude']);
      else flags.push('--plugin-dir', repository, '--allowedTools', `${prefix}callers`);
      const model = await scriptedModel((conversation) =>
        conversation.includes('addTax doubles')
          ? [
              { name: `${prefix}callers`, input: { symbol: 'addTax' } },
              { name: 'Bash', input: { command: 'grep -rn addTax .' } },
              ...editing('addTax(price)', 'addTax(price, rate)'),
              {
                name: 'Agent',
                input: { subagent_type: 'Explore', description: 'Look', prompt: 'Where is sendReceipt?' },
              },
            ]
          : [],
      );
      const events = await runClaude({
        claude,
        cwd,
        env: { ...env, ...model.env },
        flags,
        prompt: 'addTax doubles the price',
        seconds: 120,
      });

      const { mcp_servers } = events.find(({ subtype }) => subtype === 'init');
      assert.deepEqual(
        mcp_servers.map(({ status }) => status),
        ['connected'],
      );
      assert.ok(model.requests[0].tools.some(({ name }) => name === `${prefix}explore`));
      const seen = model.requests.map(({ messages }) => JSON.stringify(messages));
      assert.match(seen[0], /prices\.mjs:1-3 addTax/);
      assert.match(seen[1], /cart\.mjs:4 cartTotal/);
      assert.match(seen[2], /addTax is defined at prices\.mjs:1-3; called by cartTotal/);
      assert.match(seen[4], /addTax is now .* 1 other call: cart\.mjs:4/);
      assert.match(
        seen.find((text) => !text.includes('addTax doubles')),
        /mail\.mjs:1-1 sendReceipt/,
      );

      const sessions = () =>
        JSON.parse(codelore(cwd, ['sessions', '--json'])).sessions.map(({ time, ...rest }) => rest);
      const recorded = sessions();
      assert.deepEqual(
        recorded.map(({ calls, searches, edited }) => [calls, searches, edited]),
        [[5, 1, ['prices.mjs']]],
      );
      codelore(cwd, ['sessions', 'erase']);
      codelore(cwd, ['sessions', 'import']);
      assert.deepEqual(sessions(), recorded);
    }));
}

test('the agent benchmark counts both sides', () =>
  asScratchUser(async ({ home, env }) => {
    const shop = shopIn(home);
    commit(shop, 'Fix the rate in addTax', {
      'prices.mjs': PRICES.replace('* 2', '* 1.2'),
      'prices.test.mjs': "import { addTax } from './prices.mjs';\nprocess.exit(addTax(10) === 12 ? 0 : 1);\n",
    });
    // This model fixes the bug only if it was given the map, and otherwise searches and gives up.
    const model = await scriptedModel((conversation) =>
      conversation.includes('prices.mjs:1-3')
        ? editing('* 2', '* 1.2')
        : [{ name: 'Bash', input: { command: 'grep -r rate .' } }],
    );
    const args = [join(repository, 'bench/agent/run.mjs'), shop, '--test', 'node', '--runs', '1', '--claude', claude];
    const { stdout } = await promisify(execFile)(process.execPath, args, { env: { ...env, ...model.env } });
    const { meanWith, meanWithout } = JSON.parse(stdout);
    assert.deepEqual([meanWith.toolCalls, meanWith.searches, meanWith.fixed], [2, 0, 1]);
    assert.deepEqual([meanWithout.toolCalls, meanWithout.searches, meanWithout.fixed], [1, 1, 0]);
    assert.equal(meanWith.inputTokens - meanWithout.inputTokens, 100);
  }));
