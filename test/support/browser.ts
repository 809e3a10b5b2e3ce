import axe from 'axe-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { chromiumPath, launchChromium } from './chromium.mjs';
import { lacks } from './tools.ts';

/** For `describe.skipIf`. */
export const lacksChromium = lacks(chromiumPath);
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true };

let launched = null;
afterAll(async () => (await launched)?.close());

/**
 * A page of a `serve`, opened with its token in a new profile. `options` are Playwright's for a context.
 * The test fails if the page throws, breaks its content policy, or asks anything of another server.
 */
export async function openPage(server, path = '/', options = {}) {
  launched ??= launchChromium();
  const settings = { viewport: { width: 1100, height: 700 }, reducedMotion: 'reduce', ...options };
  const context = await (await launched).newContext(settings);
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  page.on('request', (request) => new URL(request.url()).hostname !== '127.0.0.1' && faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(`${server.origin}${path}#token=${server.token}`);
  return page;
}

/** Nothing that axe calls serious, and nothing that makes the page scroll sideways. */
export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))).toEqual(
    [],
  );
  const isTooWide = (elements) => elements.filter((each) => each.scrollWidth > each.clientWidth).map((e) => e.tagName);
  expect(await page.locator('html, main').evaluateAll(isTooWide)).toEqual([]);
}
