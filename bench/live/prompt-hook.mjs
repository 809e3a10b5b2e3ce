// What the prompt hook costs beyond a bare `node`, with the daemon. The prompts are the messages of the latest fixes.
// usage: node bench/live/prompt-hook.mjs FOLDER [--prompts 31] [--commit HEAD]
import { execFileSync } from 'node:child_process';
import { fixTasks } from '../locate/fixes.mjs';
import { asScratchUser, commandLine, median, milliseconds, round } from './common.mjs';

const { folders, prompts, commit } = commandLine({ prompts: 31, commit: 'HEAD' });

await asScratchUser(async ({ env, codelore, clone, settled }) => {
  const cwd = clone(folders[0], commit);
  codelore(cwd, ['init']);
  await settled();
  let sessions = 0;
  let maps = 0;
  function hook(prompt) {
    const event = JSON.stringify({ hook_event_name: 'UserPromptSubmit', session_id: `s${sessions++}`, cwd, prompt });
    return milliseconds(() => {
      if (codelore(cwd, ['hook'], event)) maps++;
    });
  }
  const queries = fixTasks(folders[0], commit, Number(prompts)).map(({ query }) => query);
  const [bare, hooked] = [[], []];
  for (const query of queries) {
    bare.push(await milliseconds(() => execFileSync(process.execPath, ['-e', '0'], { env })));
    hooked.push(await hook(query));
  }
  const result = {
    prompts: queries.length,
    maps,
    bareMs: round(median(bare)),
    extraMs: round(median(hooked) - median(bare)),
  };
  const megabyte = ''.padEnd(2 ** 20, queries.join('\n'));
  console.log(JSON.stringify({ ...result, megabyteMs: round(await hook(megabyte)) }));
});
