// After each upset, lets the daemon settle unasked, and compares `export` with a fresh build's. Exits 1 on a difference.
// usage: node bench/live/recovery.mjs FOLDER [--commit HEAD]
import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { asScratchUser, checkOut, commandLine, declaration, milliseconds, sourceFiles } from './common.mjs';

const { folders, commit } = commandLine({ commit: 'HEAD' });

await asScratchUser(async ({ home, codelore, clone, status, settled }) => {
  const tree = clone(folders[0], commit);
  codelore(tree, ['init']);
  await settled();

  function save(count, name) {
    const files = sourceFiles(tree, 200).map((path) => [path, readFileSync(join(tree, path), 'utf8')]);
    for (let at = 0; at < count; at++) {
      const [path, text] = files[at % files.length];
      writeFileSync(join(tree, path), text + declaration(path, `${name}${at}`));
    }
  }

  const upsets = {
    branchSwitch: () => checkOut(tree, 'HEAD~50'),
    burst: () => save(10_000, 'burstProbe'),
    folderMovedIn() {
      for (const path of sourceFiles(tree, 50)) cpSync(join(tree, path), join(home, 'outside', path));
      renameSync(join(home, 'outside'), join(tree, 'moved_in'));
    },
    async killedInUpdate() {
      const { pid, projects } = await status();
      save(200, 'killProbe');
      await sleep(150);
      for (const each of [pid, projects[0].worker]) if (each) process.kill(each, 'SIGKILL');
      await sleep(100);
      codelore(tree, ['daemon', 'start']);
    },
  };
  for (const [upset, cause] of Object.entries(upsets)) {
    await cause();
    const settledMs = Math.round(await milliseconds(settled));
    const leftOver = JSON.parse(codelore(tree, ['index', '--json'])).changed;
    const copy = join(home, 'fresh', basename(tree));
    cpSync(tree, copy, { recursive: true, verbatimSymlinks: true, filter: (path) => basename(path) !== '.codelore' });
    const equal = codelore(tree, ['export']) === codelore(copy, ['export']);
    rmSync(copy, { recursive: true });
    console.log(JSON.stringify({ upset, settledMs, leftOver, equal }));
    if (leftOver > 0 || !equal) process.exitCode = 1;
  }
});
