// Gives Claude Code the same bugs with and without Codelore. A bug is the parent of one of the repository's own fixes,
// whose message is the task, and whose tests judge the result. It spends money, and runs the repository's tests.
import { spawnSync } from 'node:child_process';
import { asScratchUser, commandLine, round } from '../live/common.mjs';
import { ASIDE, fixTasks, git, SOURCE } from '../locate/fixes.mjs';
import { runClaude, toolCalls } from './claude.mjs';

const USAGE = `usage: npm run bench:agent -- FOLDER --test "COMMAND" [--bugs 12] [--runs 3] [--model NAME] [--claude PROGRAM]
COMMAND runs the test files that are added after it. ANTHROPIC_API_KEY must be set.`;

const { folders, test, bugs, runs, model, claude } = commandLine({
  test: '',
  bugs: 12,
  runs: 3,
  model: '',
  claude: 'claude',
});
const [folder] = folders;
if (!test || !process.env.ANTHROPIC_API_KEY) {
  console.error(USAGE);
  process.exit(2);
}
const access = Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith('ANTHROPIC_')));
const SEARCH = /^(?:Grep|Glob)$|^Bash .*\b(?:grep|rg|find|ls)\b/;

function testsOf({ commit }) {
  const changed = git(folder, 'show', '--format=', '--name-only', '--diff-filter=AM', commit).split('\n');
  return changed.filter((path) => SOURCE.test(path) && ASIDE.test(path) && /test|spec/.test(path));
}

/** With the fix's own tests in place of whatever the agent wrote. */
function passes(tree, env, bug) {
  git(tree, 'checkout', bug.commit, '--', ...bug.tests);
  return (
    spawnSync('sh', ['-c', `${test} "$@"`, 'sh', ...bug.tests], { cwd: tree, env, stdio: 'ignore', timeout: 600_000 })
      .status === 0
  );
}

const isFair = (bug) =>
  asScratchUser(
    ({ clone, env }) =>
      !passes(clone(folder, bug.parent, 'before'), env, bug) && passes(clone(folder, bug.commit, 'after'), env, bug),
  );

async function findBugs() {
  const found = [];
  for (const fix of fixTasks(folder, 'HEAD', 20 * bugs).reverse()) {
    const bug = { ...fix, tests: testsOf(fix) };
    if (found.length < bugs && bug.tests.length > 0 && (await isFair(bug))) found.push(bug);
  }
  if (found.length === 0) throw new Error(`no fix has tests that fail before it and pass after it with: ${test}`);
  return found;
}

const attempt = (bug, withCodelore) =>
  asScratchUser(async ({ env, clone, codelore, settled }) => {
    const cwd = clone(folder, bug.parent);
    if (withCodelore) {
      codelore(cwd, ['install', '--yes', '--target', 'claude']);
      codelore(cwd, ['init']);
      await settled();
    }
    const flags = [
      '--permission-mode',
      'acceptEdits',
      '--allowedTools',
      `Bash(${test} *)`,
      ...(model ? ['--model', model] : []),
    ];
    const start = performance.now();
    const events = await runClaude({
      claude,
      cwd,
      env: { ...env, ...access },
      flags,
      prompt: `Fix this bug:\n\n${bug.query}`,
    });
    const seconds = (performance.now() - start) / 1000;
    const result = events.findLast(({ type }) => type === 'result');
    // A run that was cut off has no count of tokens, and would pass for a cheap one.
    if (!result || result.is_error) throw new Error(`Claude Code did not finish: ${result?.result ?? 'no result'}`);
    const total = (...fields) =>
      Object.values(result.modelUsage).reduce(
        (sum, usage) => fields.reduce((each, field) => each + usage[field], sum),
        0,
      );
    const calls = toolCalls(events);
    return {
      inputTokens: total('inputTokens', 'cacheReadInputTokens', 'cacheCreationInputTokens'),
      outputTokens: total('outputTokens'),
      toolCalls: calls.length,
      searches: calls.filter(({ name, input }) => SEARCH.test(name === 'Bash' ? `Bash ${input.command}` : name)).length,
      seconds,
      fixed: Number(passes(cwd, env, bug)),
    };
  });

const results = { without: [], with: [] };
for (const bug of await findBugs()) {
  for (let run = 0; run < runs; run++) {
    // In turns, so that neither side always meets a warm prompt cache.
    for (const side of results.with.length % 2 ? ['with', 'without'] : ['without', 'with']) {
      results[side].push(await attempt(bug, side === 'with'));
      console.error(bug.commit.slice(0, 8), side, JSON.stringify(results[side].at(-1)));
    }
  }
}
const means = (rows) =>
  Object.fromEntries(
    Object.keys(rows[0]).map((field) => [field, round(rows.reduce((sum, row) => sum + row[field], 0) / rows.length)]),
  );
console.log(
  JSON.stringify({ runsEach: results.with.length, meanWithout: means(results.without), meanWith: means(results.with) }),
);
