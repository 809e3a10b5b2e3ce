// Asks V8 what has run in this thread.
const { Session } = require('node:inspector/promises');
const { fileURLToPath } = require('node:url');
const { flatRanges, keepCode } = require('./report.cjs');

let session;

exports.start = async () => {
  if (session) return;
  session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
};

/** What has run since the last call. */
exports.take = async () => {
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
};
