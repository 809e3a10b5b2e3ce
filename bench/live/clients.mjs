// Eight clients save and ask while files and branches change under them. Exits 1 on an error, a stale answer, growing
// memory or a process left behind. usage: node bench/live/clients.mjs FOLDER [--minutes 10] [--pause 3000] [--commit HEAD]
import { execFile, execFileSync } from 'node:child_process';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { git } from '../locate/fixes.mjs';
import { asScratchUser, checkOut, commandLine, declaration, median, program, sourceFiles } from './common.mjs';

const { folders, minutes, pause, commit } = commandLine({ minutes: 10, pause: 3000, commit: 'HEAD' });
/** From the third quarter of the run to the last. Heaps are still finding their size in the first half. */
const MOST_GROWTH = 1.1;
const OTHER_QUESTIONS = ['explore', 'context', 'search', 'impact', 'tests', 'node', 'who_knows', 'recall'];

const tally = { answers: 0, saves: 0, switches: 0, errors: 0, stale: 0 };
/** The MCP servers, and all processes of the daemon's that were ever seen. */
const pids = new Set();
const seen = new Set();
let isOver = false;

const pick = (items) => items[Math.floor(Math.random() * items.length)];

function fault(kind, detail) {
  tally[kind]++;
  console.error(`${kind}: ${detail}`);
}

async function repeat(meanPause, turn) {
  for (let count = 0; !isOver; count++) {
    await turn(count).catch((error) => fault('errors', error.message));
    await sleep(meanPause * (0.5 + Math.random()));
  }
}

async function mcpClient(cwd, env) {
  const client = new Client({ name: 'bench', version: '1' });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [program, 'mcp', '--wait', '600'],
    cwd,
    env,
  });
  await client.connect(transport);
  pids.add(transport.pid);
  async function ask(name, symbol) {
    const { isError, content } = await client.callTool({ name, arguments: { symbol } }, { timeout: 600_000 });
    if (isError) throw new Error(content[0].text);
    return content[0].text;
  }
  return { ask, close: () => client.close() };
}

function cliClient(cwd, env) {
  const run = (...args) => promisify(execFile)(process.execPath, [program, ...args], { cwd, env });
  return { ask: async (...args) => (await run(...args)).stdout, close() {} };
}

async function expectOnly(client, path, name) {
  const text = await client.ask('callers', `${path}::leaf`);
  tally.answers++;
  if (text.match(/probe_\w+/g)?.join() !== name) fault('stale', `${name} was saved, but: ${text}`);
}

const probe = (name) => `def leaf():\n    pass\n\ndef ${name}():\n    leaf()\n`;

/** Two commits, twenty apart, that tell themselves by `side.py`. */
function sides(tree) {
  return ['HEAD', 'HEAD~21'].map((from, at) => {
    checkOut(tree, from);
    writeFileSync(join(tree, 'side.py'), probe(`probe_side${at}`));
    git(tree, 'add', 'side.py');
    git(tree, '-c', 'user.name=Ada', '-c', 'user.email=ada@example.com', 'commit', '--quiet', '-m', 'Take a side');
    return git(tree, 'rev-parse', 'HEAD').trim();
  });
}

function processes() {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss=,stat='], { encoding: 'utf8' }).trim().split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, , , state]) => !state.startsWith('Z'))
    .map(([pid, parent, rss]) => ({ pid: Number(pid), parent: Number(parent), megabytes: rss / 1024 }));
}

/** Of the processes that live on: the servers, the daemon and its worker. */
function megabytes({ pid, projects }) {
  const all = processes();
  const lasting = new Set([...pids, pid, ...projects.map(({ worker }) => worker)]);
  for (const each of all) if (each.pid === pid || each.parent === pid) seen.add(each.pid);
  return Math.round(all.reduce((sum, each) => sum + (lasting.has(each.pid) ? each.megabytes : 0), 0));
}

const memory = [];
await asScratchUser(async ({ env, codelore, clone, status }) => {
  const tree = clone(folders[0], commit);
  const commits = sides(tree);
  codelore(tree, ['init']);
  const alone = { ...env, CODELORE_NO_DAEMON: '1' };
  const servers = await Promise.all([env, env, env, env, env, alone].map((each) => mcpClient(tree, each)));
  const clients = [...servers, cliClient(tree, env), cliClient(tree, alone)];

  const asking = clients.map((client, at) =>
    repeat(pause * (servers.includes(client) ? 1 : 3), async (count) => {
      const [path, name] = [`client${at}.py`, `probe_${at}_${count}`];
      writeFileSync(join(tree, path), probe(name));
      await expectOnly(client, path, name);
      await client.ask(pick(OTHER_QUESTIONS), name);
      tally.answers++;
    }),
  );
  const changing = repeat(Number(pause), async (count) => {
    if (count % 10 > 0) {
      const path = pick(sourceFiles(tree).filter((each) => each !== 'side.py'));
      appendFileSync(join(tree, path), declaration(path, `saved${count}`));
      tally.saves++;
    } else {
      const side = tally.switches++ % 2;
      checkOut(tree, commits[side]);
      await expectOnly(pick(clients), 'side.py', `probe_side${side}`);
    }
  });
  const watching = repeat(Number(pause), async () => memory.push(megabytes(await status())));
  await sleep(minutes * 60_000);
  isOver = true;
  await Promise.all([...asking, changing, watching]);
  await Promise.all(clients.map((client) => client.close()));
});

await sleep(3000);
const leftBehind = processes().filter(({ pid }) => pids.has(pid) || seen.has(pid)).length;
const quarter = Math.ceil(memory.length / 4);
const megabytesByQuarter = [0, 1, 2, 3].map((at) => median(memory.slice(at * quarter, (at + 1) * quarter)));
console.log(JSON.stringify({ ...tally, megabytesByQuarter, leftBehind }));
const hasGrown = megabytesByQuarter[3] > MOST_GROWTH * megabytesByQuarter[2];
if (tally.errors + tally.stale + leftBehind > 0 || hasGrown) process.exitCode = 1;
