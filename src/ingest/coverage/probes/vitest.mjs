// A Vitest coverage provider that passes on what V8 measured in each test file. The first three methods run in workers.
import { createRequire } from 'node:module';

// Vitest may evaluate this module afresh, and tests may mock what it imports. What Node requires is safe from both.
const require = createRequire(import.meta.url);
const inspector = require('./inspector.cjs');
const { reportTestFile } = require('./report.cjs');

export default {
  startCoverage: inspector.start,
  // Early versions do not tell the provider which test file a measurement is of.
  takeCoverage: async () => ({ path: globalThis.__vitest_worker__?.filepath, scripts: await inspector.take() }),
  stopCoverage() {},

  getProvider() {
    const scriptsByFile = new Map();
    const key = (projectName, name) => `${projectName ?? ''}\0${name}`;
    let vitest;
    function report() {
      // Part of a file says nothing of what the rest of it runs.
      if (vitest.config.testNamePattern) return;
      for (const file of vitest.state.getFiles()) {
        const scripts =
          scriptsByFile.get(key(file.projectName, file.name)) ??
          scriptsByFile.get(key(file.projectName, file.filepath));
        const outcome = { pass: 'passed', fail: 'failed' }[file.result?.state] ?? 'skipped';
        if (scripts) reportTestFile(file.filepath, outcome, scripts);
      }
      scriptsByFile.clear();
    }
    return {
      name: 'codelore',
      initialize(context) {
        vitest = context;
      },
      resolveOptions: () => vitest.config.coverage,
      clean() {},
      onAfterSuiteRun({ coverage, testFiles, projectName }) {
        for (const name of testFiles ?? [coverage.path]) scriptsByFile.set(key(projectName, name), coverage.scripts);
      },
      generateCoverage: report,
      // Version 1 calls only this.
      reportCoverage: report,
    };
  },
};
