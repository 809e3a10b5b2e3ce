import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { expectAccessible, lacksChromium, openPage, PHONE } from '../support/browser.ts';
import { eventually } from '../support/daemon.ts';
import { faults, startGitHub } from '../support/github/server.mjs';
import { serve } from '../support/serve.ts';
import { MARKUP, shop } from './shop.ts';

const project = shop();
let [github, server] = [];

const link = (within, name) => within.getByRole('link', { name });
const button = (page, name) => page.getByRole('button', { name, exact: true });
const inspector = (page) => page.getByRole('complementary', { name: 'Inspector' });
const list = (page) => page.getByRole('region', { name: 'Nodes in view' });
const drawn = (page, count) => page.locator('[aria-busy=false]').getByText(`${count} nodes,`).waitFor();
const shows = (locator, text) => eventually(async () => expect(await locator.innerText()).toContain(text));

describe.skipIf(lacksChromium)('in Chromium', () => {
  beforeAll(async () => {
    github = await startGitHub({ login: 'acme', people: {}, repositories: [{ name: 'shop', root: project.root }] });
    server = await serve(project.root, { env: { GH_HOST: github.url, GH_ENTERPRISE_TOKEN: github.token } });
    return () => Promise.all([server.stop(), github.close()]);
  });

  test('Home takes the token, describes the project, and keeps the theme', async () => {
    const page = await openPage({ ...server, token: 'stale' });
    await page.getByLabel('Address or token').fill(`${server.origin}/#token=${server.token}`);
    await page.keyboard.press('Enter');
    const card = (name) => page.getByRole('region', { name });
    await shows(card('Load-bearing code'), 'roundCents');
    expect(await card('Modules').innerText()).toMatch(/api.*cart.*money/s);
    await shows(card('People'), 'Bob Noyce');
    await shows(card('Recent changes'), `Say yes ${MARKUP}`);
    expect(await page.locator('main img').count()).toBe(0);
    expect(page.url()).toBe(`${server.origin}/`);
    await expectAccessible(page);

    await button(page, 'Use the dark theme').click();
    await page.setViewportSize(PHONE.viewport);
    await page.reload();
    await shows(card('People'), 'Bob Noyce');
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe('rgb(14, 15, 20)');
    await expectAccessible(page);
  });

  test('the explorer goes from a search to an impact by keyboard alone', async () => {
    await server.json('/api/questions/remember', { body: { text: `Keep it whole ${MARKUP}`, cites: ['roundCents'] } });
    const page = await openPage(server, '/graph', { colorScheme: 'dark' });
    await drawn(page, 5);
    await page.keyboard.type('/roundc');
    await shows(page.getByRole('option', { name: 'roundCents' }), 'src/money/round.ts:2');
    await expectAccessible(page);
    await page.keyboard.press('Enter');
    const panel = page.getByRole('tabpanel');
    await shows(panel, 'return Math.round(n);');
    await shows(panel, MARKUP);
    await expectAccessible(page);

    async function tabTo(target, key = 'Tab') {
      for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
        expect(presses).toBeLessThan(20);
        await page.keyboard.press(key);
      }
    }
    await tabTo(page.getByRole('tab', { name: 'Source' }));
    for (const text of ['Cart.total', 'Called by', 'adds up', 'Ada', 'Open the shop', `Keep it whole ${MARKUP}`]) {
      await page.keyboard.press('ArrowRight');
      await shows(panel, text);
    }
    await tabTo(link(page, 'Show impact'), 'Shift+Tab');
    await page.keyboard.press('Enter');
    await shows(panel, 'May break');
    await tabTo(button(page, 'List'), 'Shift+Tab');
    await page.keyboard.press('Enter');
    await shows(link(list(page), 'checkout.ts'), '2 hops');
    expect(await link(list(page), 'health.ts').innerText()).not.toContain('hop');
    await page.keyboard.press('Escape');
    await inspector(page).waitFor({ state: 'detached' });
    expect(await page.locator('main img').count()).toBe(0);
  });

  test('bubbles open under the mouse, and a view keeps to its address and follows saves', async () => {
    const page = await openPage(server, '/graph?node=module:money&open=module:money');
    await drawn(page, 7);
    await link(page, 'Collapse').click();
    await drawn(page, 5);
    await link(page, 'Expand').click();
    await drawn(page, 7);

    // What is opened fills the clear part of the stage, with its largest member on the left.
    const { x, y, width, height } = await page.locator('.clearing').boundingBox();
    await eventually(async () => {
      await page.mouse.move(x + width / 2 - 100 + Math.random(), y + height / 2);
      expect(await page.getByRole('application').evaluate(({ style }) => style.cursor)).toBe('pointer');
    });
    await page.mouse.dblclick(x + width / 2 - 100, y + height / 2);
    await shows(inspector(page), 'src/money/round.ts');
    await drawn(page, 8);

    await button(page, 'Feature').click();
    await drawn(page, 6);
    await page.reload();
    await drawn(page, 6);
    await button(page, 'List').click();
    await link(list(page), '100%25.ts').click();
    await shows(page.getByRole('tabpanel'), 'function whole');
    await page.getByText('Live', { exact: true }).waitFor();
    project.write({
      'src/money/100%25.ts': 'export function entire() {}\n',
      'src/money/tax.ts': 'export const tax = 1;',
    });
    await shows(page.getByRole('tabpanel'), 'function entire');
    await link(list(page), 'tax.ts').waitFor();
    await page.goBack();
    await shows(inspector(page), 'src/money/round.ts');
  });

  test("a phone shows a node's neighbours, and says when the server has gone", async () => {
    const own = await serve(project.root);
    onTestFinished(own.stop);
    const page = await openPage(own, '/graph?node=src/cart/cart.ts::Cart.total', PHONE);
    await link(page, 'Neighbours').tap();
    await button(page, 'List').tap();
    await eventually(async () => expect(await list(page).innerText()).toMatch(/Cart\.total.*roundCents.*checkout/s));
    await expectAccessible(page);
    await page.getByText('Live', { exact: true }).waitFor({ state: 'attached' });
    await own.stop();
    await page.getByText('Offline').waitFor({ state: 'attached' });
    await page.getByRole('tab', { name: 'Tests' }).tap();
    await shows(page.getByRole('alert'), 'Is “codelore serve” still running?');
  });

  test("a phone shows the bubbles above an inspector that scrolls, and all of that one's tabs", async () => {
    const id = 'src/money/round.ts::roundCents';
    const page = await openPage(server, `/graph?node=${id}&impact=${id}`, { viewport: { width: 390, height: 460 } });
    await shows(page.getByRole('tabpanel'), 'Cart.total');
    expect(await page.getByRole('tablist').evaluate((tabs) => tabs.scrollWidth - tabs.clientWidth)).toBe(0);
    async function shot(visibility) {
      await page
        .locator('.sigma-nodes')
        .evaluate(({ style }, value) => style.setProperty('visibility', value), visibility);
      return page.screenshot();
    }
    await eventually(async () => expect((await shot('visible')).length).toBeGreaterThan((await shot('hidden')).length));
  });

  test('a brain is built from Home, and then has its own pages', async () => {
    const page = await openPage(server);
    await page.getByRole('textbox', { name: 'Organisation' }).fill('no such');
    await page.keyboard.press('Enter');
    await shows(page.getByRole('alert'), 'not the name of a GitHub organisation');
    await page.getByRole('textbox', { name: 'Organisation' }).fill('acme');
    // GitHub holds its first answer back until the page has shown progress.
    const progress = page.getByText('Finding the most active repositories').waitFor();
    github.fault = () => github.queries.length === 1 && progress.then(faults.hangUp);
    await button(page, 'Build brain').click();
    await progress;
    await page.getByText('Built from acme/shop').waitFor();
    await page.getByRole('combobox', { name: 'Project' }).selectOption('acme');
    await page.getByRole('heading', { name: 'acme' }).waitFor();
    await shows(page.getByRole('region', { name: 'People' }), 'Bob Noyce');
    await link(page, 'Explore the graph').click();
    await button(page, 'List').click();
    await link(list(page), 'acme/shop').click();
    await link(page, 'Expand').click();
    await link(list(page), 'checkout.ts').waitFor();
  });
});
