// The installed program. It runs the bundle with V8's compiled code from an earlier run, which halves the time that a
// question takes to start.
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { CODE_USED, INDEX_WORKER } from '../platform/code-cache.ts';
import { dataHome } from '../platform/paths.ts';
import { setFlags } from '../platform/v8-flags.ts';

declare const CODELORE_BUNDLE_HASH: string;

/** These are timed closely or load much, and so do not share the cache that gathers the code of all other commands. */
const OWN_CACHE = ['daemon', 'explore', 'hook', 'index', 'mcp'];
const EARLY_SECONDS = 2;
const STALE_MS = 30 * 24 * 3600 * 1000;

/** The commands, and the parts of them, whose code a cache holds. A run that uses another has code to add. */
type Contents = string[];

const command = /^[a-z_-]{1,24}$/.exec(process.argv[2] ?? '')?.[0] ?? '';
const cacheFolder = findCacheFolder();
const owner = command === INDEX_WORKER ? 'index' : command;
const cacheName = [OWN_CACHE.includes(owner) ? owner : 'shared', process.version, process.arch, CODELORE_BUNDLE_HASH];
const cacheFile = join(cacheFolder, cacheName.join('-'));

/** A program that root installed for everyone cannot write beside itself. */
function findCacheFolder(): string {
  try {
    accessSync(__dirname, constants.W_OK);
    return join(__dirname, 'cache');
  } catch {
    return join(dataHome(), 'compiled');
  }
}

/** Each version of the program or of Node leaves its own. One that is still in use is simply made again. */
function removeStaleCaches(): void {
  for (const name of readdirSync(cacheFolder)) {
    const file = join(cacheFolder, name);
    if (statSync(file).mtimeMs < Date.now() - STALE_MS) rmSync(file, { force: true });
  }
}

function readCache(): { contents: Contents; code?: Buffer } {
  try {
    const bytes = readFileSync(cacheFile);
    const end = bytes.indexOf('\n');
    return { contents: JSON.parse(bytes.toString('utf8', 0, end)), code: bytes.subarray(end + 1) };
  } catch {
    return { contents: [] };
  }
}

function writeCache(script: Script, contents: Contents): void {
  const draft = `${cacheFile}.${process.pid}`;
  try {
    mkdirSync(cacheFolder, { recursive: true, mode: 0o700 });
    const descriptor = openSync(draft, 'w');
    try {
      // Padded, since V8 copies code that does not start on a word.
      const header = JSON.stringify(contents);
      const line = `${header.padEnd(header.length | 7)}\n`;
      writeFileSync(descriptor, Buffer.concat([Buffer.from(line), script.createCachedData()]));
      // V8 does not check the code that it is given, so half of it must never be found.
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(draft, cacheFile);
    removeStaleCaches();
  } catch {
    if (existsSync(draft)) rmSync(draft, { force: true });
  }
}

const bundle = join(__dirname, 'bundle.js');
const { contents, code } = readCache();
const script = new Script(readFileSync(bundle, 'latin1'), { filename: bundle, cachedData: code });
const known = script.cachedDataRejected ? [] : contents;
const added = new Set<string>();

/** V8 drops code that has not run for a while, so only a run that forbids this early can write a whole cache. */
function learn(part: string): void {
  if (known.includes(part) || command === INDEX_WORKER) return;
  if (added.size === 0) {
    if (process.uptime() > EARLY_SECONDS) return;
    setFlags('--no-flush-bytecode');
  }
  added.add(part);
}

const use = (part: string): void => learn(`${command} ${part}`);

learn(command);
process.on(CODE_USED, use);
process.on('exit', (status) => {
  if (status !== 0 || added.size === 0) return;
  // A cache is good only for the flags that it was written under.
  setFlags('--flush-bytecode');
  writeCache(script, [...known, ...added]);
});

script.runInThisContext()(
  (name: string) => {
    use(name);
    return require(name);
  },
  bundle,
  __dirname,
);
