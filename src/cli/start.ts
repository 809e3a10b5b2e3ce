// The installed program. It runs the bundle with V8's compiled code from an earlier run, which halves the time that a
// question takes to start. Where the program's folder cannot be written, the bundle is compiled each time.
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

declare const CODELORE_BUNDLE_HASH: string;

/** These are timed closely or load much, and so do not share the cache that gathers the code of all other commands. */
const OWN_CACHE = ['daemon', 'explore', 'hook', 'index', 'mcp'];

/** For each command in a cache, how many modules it had loaded: a run that loads more has more code to add. */
type Contents = Record<string, number>;

const command = /^[a-z_-]{1,24}$/.exec(process.argv[2] ?? '')?.[0] ?? '';
const cacheFolder = join(__dirname, 'cache');
const cacheName = [
  OWN_CACHE.includes(command) ? command : 'shared',
  process.version,
  process.arch,
  CODELORE_BUNDLE_HASH,
];
const cacheFile = join(cacheFolder, cacheName.join('-'));

function readCache(): { contents: Contents; code?: Buffer } {
  try {
    const bytes = readFileSync(cacheFile);
    const end = bytes.indexOf('\n');
    return { contents: JSON.parse(bytes.toString('utf8', 0, end)), code: bytes.subarray(end + 1) };
  } catch {
    return { contents: {} };
  }
}

function writeCache(script: Script, contents: Contents): void {
  const draft = `${cacheFile}.${process.pid}`;
  try {
    mkdirSync(cacheFolder, { recursive: true });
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
  } catch {
    if (existsSync(draft)) rmSync(draft, { force: true });
  }
}

const bundle = join(__dirname, 'bundle.js');
const { contents, code } = readCache();
const script = new Script(readFileSync(bundle, 'latin1'), { filename: bundle, cachedData: code });
let loads = 0;

process.on('exit', (status) => {
  const known = script.cachedDataRejected ? {} : contents;
  if (status === 0 && loads > (known[command] ?? -1)) writeCache(script, { ...known, [command]: loads });
});

script.runInThisContext()(
  (name: string) => {
    loads++;
    return require(name);
  },
  bundle,
  __dirname,
);
