// Makes a fresh clone ready to run: installs the dependencies if they are missing or behind, then builds.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mendGlobalFolder } from './git-install.mjs';

const root = join(import.meta.dirname, '..');
const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));

function isInstalled() {
  const { packages } = readJson('package-lock.json');
  return Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies }).every((name) => {
    const folder = `node_modules/${name}`;
    return existsSync(join(root, folder)) && readJson(`${folder}/package.json`).version === packages[folder].version;
  });
}

function install() {
  // During `npm install --global` from git, npm runs this with its own settings in the environment.
  const flags = [
    '--include=dev',
    '--ignore-scripts',
    '--global=false',
    '--location=project',
    '--no-audit',
    '--no-fund',
  ];
  const { status } = spawnSync('npm', ['ci', ...flags, '--dry-run=false', '--prefix', '.'], {
    cwd: root,
    stdio: ['ignore', process.stderr, 'inherit'],
    shell: process.platform === 'win32',
  });
  if (status !== 0) process.exit(status ?? 1);
}

// A linked `node_modules` is kept by someone else, and `npm ci` would empty it.
const isLinked = lstatSync(join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink();
if (!isLinked && !isInstalled()) install();
await import('./build.mjs');
mendGlobalFolder(root, readJson('package-lock.json'));
