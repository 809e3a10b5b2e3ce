// Times the explorer in Chromium: `node bench/web.mjs FOLDER [--daemon off]`. Indexing the folder is not timed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { launchChromium } from '../test/support/chromium.mjs';
import { asScratchUser, commandLine, program } from './live/common.mjs';

const RUNS = 5;
const LARGE_VIEW = 5000;

function report(what, times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share) => Math.round(sorted[Math.ceil(share * sorted.length) - 1]);
  console.log(
    `${what}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms (${times.length} samples)`,
  );
}

/** Runs in the page. Gives the time of the first frame after the element is there. */
function shown(selector) {
  return new Promise((resolve) => {
    const look = () =>
      requestAnimationFrame(document.querySelector(selector) ? () => resolve(performance.now()) : look);
    look();
  });
}
const DRAWN = '.count[aria-busy="false"]';

/** From the navigation in a new profile, whose cache is empty. */
async function firstView(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  // A new window starts processes of the browser's own, which are no part of the page.
  await page.waitForTimeout(1000);
  await page.goto(url, { waitUntil: 'commit' });
  return { page, time: await page.evaluate(shown, DRAWN) };
}

/** From each key of each name to the frame that shows its matches. */
async function searches(page, names) {
  await page.evaluate(() => addEventListener('keydown', ({ timeStamp }) => Object.assign(window, { timeStamp })));
  const times = [];
  for (const name of names) {
    await page.getByRole('combobox', { name: 'Search' }).fill('');
    for (const key of name.slice(0, 12)) {
      await page.keyboard.press(key);
      const now = await page.evaluate(shown, '#hits[aria-busy="false"]');
      times.push(now - (await page.evaluate(() => window.timeStamp)));
    }
  }
  return times;
}

/** The smallest modules that hold enough between them, and how much that is. */
async function largeView(ask) {
  const modules = (await ask('map', {})).bubbles.filter(({ state }) => state).sort((a, b) => a.size - b.size);
  const deep = [];
  for (const { id } of modules) {
    deep.push(id);
    if ((await ask('map', { deep })).bubbles.length >= LARGE_VIEW) break;
  }
  return new URLSearchParams(deep.map((id) => ['deep', id]));
}

/** Runs in the page. The gaps between frames, from asking for a view until it is drawn. */
async function framesWhileOpening(query) {
  const gaps = [];
  const count = document.querySelector('.count span');
  const before = count.textContent;
  history.pushState(null, '', `/graph?${query}`);
  for (let last = performance.now(), after = 0; after < 5; after += Number(count.textContent !== before)) {
    await new Promise(requestAnimationFrame);
    gaps.push(performance.now() - last);
    last = performance.now();
  }
  return { gaps, count: count.textContent };
}

async function measure(browser, url, names) {
  const headers = { Authorization: `Bearer ${url.hash.split('=')[1]}` };
  const ask = async (name, input) =>
    (
      await fetch(`${url.origin}/api/questions/${name}`, { method: 'POST', headers, body: JSON.stringify(input) })
    ).json();

  const views = [];
  for (let at = 0; at < RUNS; at++) {
    await views.at(-1)?.page.close();
    views.push(await firstView(browser, url.href));
  }
  console.log(`first view, from a new server and browser: ${Math.round(views[0].time)} ms`);
  report(
    'first view',
    views.map(({ time }) => time),
  );

  const { page } = views.at(-1);
  report('search, from key to matches', await searches(page, names));
  await page.keyboard.press('Escape');

  const { gaps, count } = await page.evaluate(framesWhileOpening, String(await largeView(ask)));
  console.log(`a view of ${count} is drawn after ${Math.round(gaps.reduce((a, b) => a + b))} ms`);
  report('between frames meanwhile', gaps);
}

const {
  folders: [folder],
  daemon,
} = commandLine({ daemon: 'on' });
await asScratchUser(
  async ({ env, codelore, settled }) => {
    codelore(folder, ['init']);
    codelore(folder, ['overview']);
    const { symbols } = JSON.parse(codelore(folder, ['load-bearing', '--limit', '12', '--json']));
    if (daemon === 'on') await settled();
    const server = spawn(process.execPath, [program, 'serve', '--port', '0'], { cwd: folder, env });
    const [printed] = await once(server.stdout, 'data');
    const url = Object.assign(new URL(String(printed).trim().split(' ').at(-1)), { pathname: '/graph' });
    const browser = await launchChromium().catch((error) => server.kill() && Promise.reject(error));
    try {
      await measure(browser, url, [...new Set(symbols.map(({ name }) => name))]);
    } finally {
      server.kill();
      await browser.close();
    }
  },
  daemon === 'on' ? {} : { CODELORE_NO_DAEMON: '1' },
);
