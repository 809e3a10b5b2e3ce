// From a save to a fresh graph, with nobody asking. Each save adds a function to another file.
// usage: node bench/live/saves.mjs FOLDER [--saves 31] [--commit HEAD]
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { asScratchUser, commandLine, declaration, median, milliseconds, round, sourceFiles } from './common.mjs';

const { folders, saves, commit } = commandLine({ saves: 31, commit: 'HEAD' });

await asScratchUser(async ({ codelore, clone, status, settled }) => {
  const tree = clone(folders[0], commit);
  codelore(tree, ['init']);
  await settled();
  const generation = async () => (await status()).projects[0].generation;
  async function save(path, name) {
    const before = await generation();
    return milliseconds(async () => {
      appendFileSync(join(tree, path), declaration(path, name));
      while ((await generation()) === before) await sleep(2);
    });
  }
  const times = [];
  for (const [at, path] of sourceFiles(tree, Number(saves)).entries()) {
    times.push(await save(path, `savedProbe${at}`));
    await sleep(200);
  }
  // Once the idle project has given back its worker, a save has to start another.
  while ((await status()).projects[0].worker) await sleep(500);
  await settled();
  const afterIdleMs = round(await save(sourceFiles(tree, 1)[0], 'idleProbe'));
  if (JSON.parse(codelore(tree, ['index', '--json'])).changed > 0) throw new Error('a save did not reach the graph');
  console.log(
    JSON.stringify({
      saves: times.length,
      medianMs: round(median(times)),
      afterIdleMs,
      worstMs: round(Math.max(...times)),
    }),
  );
});
