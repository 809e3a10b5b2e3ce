// A Vitest coverage provider that passes on what V8 measured in each test file. The first three methods run in workers.
import { Session } from 'node:inspector/promises';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

// Tests may mock any module that is imported through Vitest, but not one that Node requires.
const { flatRanges, keepCode, reportTestFile } = createRequire(import.meta.url)('./report.cjs');

let session;

export default {
  async startCoverage() {
    if (session) return;
    session = new Session();
    session.connect();
    await session.post('Profiler.enable');
    await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
  },

  async takeCoverage() {
    const { result } = await session.post('Profiler.takePreciseCoverage');
    const scripts = [];
    await session.post('Debugger.enable');
    for (const { url, scriptId, functions } of result) {
      if (!url.startsWith('file://') || url.includes('/node_modules/')) continue;
      const { scriptSource } = await session.post('Debugger.getScriptSource', { scriptId });
      scripts.push({ path: fileURLToPath(url), codeFile: keepCode(scriptSource), ranges: flatRanges(functions) });
    }
    await session.post('Debugger.disable');
    return scripts;
  },

  stopCoverage() {},

  getProvider() {
    const scriptsByFile = new Map();
    const key = (projectName, name) => `${projectName ?? ''}\0${name}`;
    let vitest;
    return {
      name: 'codelore',
      initialize(context) {
        vitest = context;
      },
      resolveOptions: () => vitest.config.coverage,
      clean() {},
      onAfterSuiteRun({ coverage, testFiles, projectName }) {
        for (const name of testFiles) scriptsByFile.set(key(projectName, name), coverage);
      },
      generateCoverage() {
        // Part of a file says nothing of what the rest of it runs.
        if (vitest.config.testNamePattern) return;
        for (const file of vitest.state.getFiles()) {
          const scripts = scriptsByFile.get(key(file.projectName, file.name));
          const outcome = { pass: 'passed', fail: 'failed' }[file.result?.state] ?? 'skipped';
          if (scripts) reportTestFile(file.filepath, outcome, scripts);
        }
      },
      reportCoverage() {},
    };
  },
};
