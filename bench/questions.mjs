// Times every question that only reads, on any folder: npm run bench -- [FOLDER] [--runs N] [--only a,b] [--daemon] [--team] [--json]
// `--team` pushes it to a FalkorDB of its own (see scripts/install-falkordb.sh), and asks that.
// Before each run the index is written to, as by a save, so that no row is remembered. `--repeat` leaves that out.
// A way to ask is one entry in `frontEnds`. The folder gets an index; everything else that is stored goes to a scratch folder.
import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { DatabaseSync } from '@photostructure/sqlite';
import { questions } from '../dist/library.js';
import { startFalkor } from '../test/support/falkordb.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '5' },
    only: { type: 'string' },
    daemon: { type: 'boolean' },
    team: { type: 'boolean' },
    repeat: { type: 'boolean' },
    json: { type: 'boolean' },
  },
});
const program = resolve(import.meta.dirname, '../dist/cli.js');
const cwd = resolve(process.env.INIT_CWD ?? '.', positionals[0] ?? '.');
const home = mkdtempSync(join(tmpdir(), 'lore-'));
const server = values.team ? await startFalkor() : undefined;
const store = server ? ['--team'] : [];
const env = {
  PATH: process.env.PATH,
  HOME: home,
  CODELORE_TOKEN: randomUUID(),
  FALKORDB_URL: server?.url,
  CODELORE_HOME: join(home, 'data'),
  CODELORE_NO_DAEMON: values.daemon ? undefined : '1',
};

const codelore = (...args) => run(args);

function run(args, input) {
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [program, ...args], {
    cwd,
    env,
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw error ?? new Error(stderr.trim());
  return stdout;
}

/** Each starts a way to ask, and gives `ask(question, input)`, which returns the answer's text, `close()`, and `only` if it has few questions. */
const frontEnds = {
  cli: async () => ({
    ask: ({ name, parameters }, input) =>
      codelore(
        name,
        ...store,
        ...parameters.flatMap(({ name, flag }) => (name in input ? `${flag}=${input[name]}` : [])),
      ),
    close() {},
  }),

  async mcp() {
    const client = new Client({ name: 'bench', version: '1' });
    const args = [program, 'mcp', '--tools', 'all', '--root', cwd, '--wait', '3600', ...store];
    await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
    return {
      async ask({ name }, input) {
        const { content, isError } = await client.callTool({ name, arguments: input });
        if (isError) throw new Error(content[0].text);
        return content[0].text;
      },
      close: () => client.close(),
    };
  },

  async http() {
    const child = spawn(process.execPath, [program, 'serve', '--port', '0', '--no-open', ...store], { cwd, env });
    const { origin } = new URL(/http\S+/.exec(await once(child.stdout, 'data'))[0]);
    const headers = { Authorization: `Bearer ${env.CODELORE_TOKEN}`, 'Content-Type': 'application/json' };
    return {
      async ask({ name }, input) {
        const request = { method: 'POST', headers, body: JSON.stringify(input) };
        const { text, error } = await (await fetch(`${origin}/api/questions/${name}`, request)).json();
        if (error) throw new Error(error);
        return text;
      },
      close: () => child.kill() && once(child, 'exit'),
    };
  },

  // A session is told nothing twice, so each prompt is a new session's.
  hook: async () => ({
    only: server ? [] : ['context'],
    ask: (_, { query: prompt }) =>
      run(['hook'], JSON.stringify({ hook_event_name: 'UserPromptSubmit', session_id: randomUUID(), cwd, prompt })),
    close() {},
  }),
};

/** The most called of the load-bearing symbols is the hardest subject, and one far down the ranking a usual one. */
function pickSubjects() {
  const { symbols } = JSON.parse(codelore('load-bearing', '--limit', '1000', '--json'));
  if (symbols.length === 0) throw new Error(`${cwd} has no code that calls other code`);
  const hub = symbols.toSorted((a, b) => b.callers - a.callers)[0];
  return { usual: symbols[Math.floor(symbols.length / 2)], hub };
}

const expertOn = (path) => JSON.parse(codelore('who-knows', path, '--json')).people[0]?.id ?? 'nobody';

function inputFor({ name: question, parameters }, subject, other) {
  if (question === 'cypher')
    return {
      query: 'MATCH (c)-[:CALLS]->(:Function {id: $id}) RETURN c.id',
      params: JSON.stringify({ id: subject.id }),
    };
  if (question === 'impact_of_leaving') return { person: expertOn(subject.path) };
  if (parameters.some(({ name }) => name === 'from')) return { from: subject.id, to: other.id };
  const words = subject.qualname.replace(/(?<=[a-z])(?=[A-Z])|[._]+/g, ' ').trim();
  const given = parameters.filter(({ name, required, isSubject }) => required || (isSubject && name !== 'in'));
  const valueFor = (name, at) => ({ query: words, file: subject.path })[name] ?? (at === 0 ? subject.id : other.id);
  return Object.fromEntries(given.map(({ name }, at) => [name, valueFor(name, at)]));
}

/** The median in milliseconds, after one run that does any put-off work. */
async function time(work, index) {
  const text = await work();
  const times = [];
  for (let run = 0; run < Number(values.runs); run++) {
    if (!values.repeat) index.exec('PRAGMA user_version = 0');
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return { ms: Number(times.sort((a, b) => a - b)[times.length >> 1].toFixed(1)), characters: text.length };
}

async function measure() {
  codelore(values.daemon ? 'init' : 'index');
  if (server) codelore('team', 'push', '--source');
  const index = new DatabaseSync(JSON.parse(codelore('status', '--json')).index.file, { timeout: 60_000 });
  const { usual, hub } = pickSubjects();
  console.error(`usual subject: ${usual.id} (${usual.callers} callers); hub: ${hub.id} (${hub.callers} callers)`);
  const asked = (await questions()).filter(
    ({ name, writes }) => !writes && (name !== 'cypher' || server) && (values.only?.split(',').includes(name) ?? true),
  );
  const rows = Object.fromEntries(asked.map(({ name }) => [name, {}]));
  for (const [way, start] of Object.entries(frontEnds)) {
    const { ask, close, only } = await start();
    for (const question of asked.filter(({ name }) => only?.includes(name) ?? true)) {
      const row = rows[question.name];
      const inputs = { [way]: inputFor(question, usual, hub), [`${way}, hub`]: inputFor(question, hub, usual) };
      for (const [column, input] of Object.entries(inputs)) {
        if (column !== way && Object.keys(input).length === 0) continue;
        try {
          const { ms, characters } = await time(() => ask(question, input), index);
          Object.assign(row, { characters: Math.max(row.characters ?? 0, characters), [column]: ms });
        } catch (error) {
          console.error(`${question.name} (${column}) was not timed: ${error.message}`);
        }
      }
    }
    await close();
  }
  return rows;
}

try {
  const rows = await measure();
  if (values.json) console.log(JSON.stringify(rows));
  else console.table(rows);
} finally {
  if (values.daemon) codelore('daemon', 'stop');
  await server?.remove();
  rmSync(home, { recursive: true, force: true });
}
