// A Jest reporter that passes on what V8 measured in each test file.
const { readFileSync } = require('node:fs');
const { flatRanges, keepCode, reportTestFile } = require('./report.cjs');

module.exports = class {
  constructor({ testNamePattern }) {
    this.isFiltered = Boolean(testNamePattern);
  }

  onTestResult(_test, { testFilePath, v8Coverage = [], numFailingTests, testExecError, skipped }) {
    // Part of a file says nothing of what the rest of it runs.
    if (this.isFiltered) return;
    const scripts = v8Coverage.map(({ result, codeTransformResult: transformed }) => ({
      path: result.url,
      codeFile: keepCode(transformed?.code ?? readFileSync(result.url, 'utf8')),
      mapFile: transformed?.sourceMapPath ?? undefined,
      ranges: flatRanges(result.functions, transformed?.wrapperLength),
    }));
    const failed = numFailingTests > 0 || testExecError;
    reportTestFile(testFilePath, failed ? 'failed' : skipped ? 'skipped' : 'passed', scripts);
  }
};
