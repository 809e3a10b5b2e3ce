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
  const times = [];
  for (const [at, path] of sourceFiles(tree, Number(saves)).entries()) {
    const before = await generation();
    times.push(
      await milliseconds(async () => {
        appendFileSync(join(tree, path), declaration(path, `savedProbe${at}`));
        while ((await generation()) === before) await sleep(2);
      }),
    );
    await sleep(200);
  }
  if (JSON.parse(codelore(tree, ['index', '--json'])).changed > 0) throw new Error('a save did not reach the graph');
  console.log(
    JSON.stringify({
      saves: times.length,
      medianMs: round(median(times)),
      firstMs: round(times[0]),
      worstMs: round(Math.max(...times)),
    }),
  );
});
