// Loaded into every Node process of a recorded command. Where that process is Vitest or Jest, it adds the options that
// record, so that `npm test` and any other wrapper work as they are.
const { join } = require('node:path');

const out = process.env.CODELORE_PROBE_OUT;
const runner = /[\\/](vitest|jest)(?:\.m?js)?$/.exec(process.argv[1] ?? '')?.[1];

const OPTIONS = {
  vitest: [
    '--run',
    '--coverage.enabled',
    '--coverage.provider=custom',
    `--coverage.customProviderModule=${join(__dirname, 'vitest.mjs')}`,
  ],
  jest: [
    '--coverage',
    '--coverageProvider=v8',
    '--coverageReporters=none',
    '--coverageThreshold={}',
    `--coverageDirectory=${join(out, 'jest')}`,
    '--reporters=default',
    `--reporters=${join(__dirname, 'jest.cjs')}`,
  ],
};

// A runner that a test starts is none of the suite.
if (runner && !process.env.CODELORE_NODE_CLAIM) {
  process.env.CODELORE_NODE_CLAIM = runner;
  const own = process.argv.filter((argument) => !/^--((no-)?coverage(\..+=.*|\.enabled|=.*)?|run)$/.test(argument));
  const end = own.includes('--') ? own.indexOf('--') : own.length;
  process.argv = own.toSpliced(end, 0, ...OPTIONS[runner]);
}
