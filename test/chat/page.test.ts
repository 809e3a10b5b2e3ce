// The chat page in Chromium, with a scripted model and with none.
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { expectAccessible, lacksChromium, openPage, PHONE } from '../support/browser.ts';
import { gate, KEY, scriptedModel } from '../support/model.ts';
import { serve } from '../support/serve.ts';
import { shop } from './support.ts';

const project = shop();
const model = await scriptedModel();
afterAll(model.stop);

async function start(options) {
  const server = await serve(project.root, options);
  onTestFinished(server.stop);
  return server;
}

async function type(page, text) {
  await page.getByRole('button', { name: 'Send' }).waitFor();
  await page.getByLabel('Your question').fill(text);
  await page.keyboard.press('Enter');
}

const CALLERS = { calls: [['callers', { symbol: 'derive_key' }]] };
const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' });
const link = (page, name) => page.getByRole('link', { name });

const HOSTILE = `
<img src="https://remote.invalid/a.png" onerror="document.title = 'run'"><script>document.title = 'run'</script>

![chart](https://remote.invalid/b.png) [press](javascript:alert(1)) [docs](https://remote.invalid/docs) a &amp; <b>b</b>

| Caller | Hops |
|---|---|
| \`Signer.rotate\` | 1 |

- one

\`\`\`python
print("<i>")
\`\`\``;

describe.skipIf(lacksChromium)('the chat page', () => {
  test('an answer streams as Markdown that stays text, and its reasoning path opens its evidence', async () => {
    const server = await start({ env: model.env.compatible });
    const page = await openPage(server, '/chat');
    const bodies = [];
    page.on('response', (response) =>
      bodies.push(response.url().includes('/api/chat') ? response.text().catch(String) : ''),
    );
    const held = gate();
    model.script(CALLERS, { text: ['**One** caller: `Signer.sign`.\n', held.wait, HOSTILE] });
    await type(page, 'What calls <b>derive_key</b>?');
    const turn = page.getByRole('article');
    await turn.locator('strong', { hasText: 'One' }).waitFor();
    await turn.getByText('callers derive_key').waitFor();
    expect(await link(page, /Reasoning path/).count()).toBe(0);
    held.open();

    await turn.getByText('scripted · 240 tokens').waitFor();
    await page.getByText('240 of 1,000,000 tokens used today').waitFor();
    expect(await turn.locator('img, script, b, i').count()).toBe(0);
    expect(await turn.innerText()).toMatch(
      /<b>derive_key.*<img src=.*Image: chart press docs a & <b>b<\/b>.*print\("<i>"\)/s,
    );
    const addresses = await turn
      .locator('.markdown a')
      .evaluateAll((all) => all.map((each) => each.getAttribute('href')));
    // `Signer.rotate` exists, but no step returned it.
    expect(addresses).toEqual([
      '/graph?node=lib%2Fsigner.py%3A%3ASigner.sign',
      'https://remote.invalid/b.png',
      'https://remote.invalid/docs',
    ]);
    expect((await Promise.all(bodies)).join()).not.toContain(KEY);
    await expectAccessible(page);

    await link(page, /Reasoning path/).click();
    await page.getByText('2 nodes, 1 edge').waitFor();
    await button(page, 'List').click();
    const drawn = page.getByRole('region', { name: 'Nodes in view' }).getByRole('link');
    await drawn.first().waitFor();
    expect((await drawn.allInnerTexts()).sort()).toEqual([
      expect.stringMatching('derive_key'),
      expect.stringMatching('sign'),
    ]);
  });

  test('an error, a stop and a lost server are explained, and lose neither chat nor draft', async () => {
    const server = await start({ env: model.env.compatible });
    const page = await openPage(server, '/chat', { colorScheme: 'dark' });
    const alert = (text) => page.getByRole('alert').filter({ hasText: text }).waitFor();
    model.script({ status: 401, message: 'No' }, { text: ['Begun', gate().wait] }, { text: ['Again', gate().wait] });
    await type(page, 'Who signs?');
    await alert('refused the key');
    await expectAccessible(page);
    await button(page, 'Try again').click();
    await page.getByText('Begun').waitFor();
    await button(page, 'Stop').click();
    await alert('The answer was stopped');
    await model.requests[1].closed;

    await type(page, 'And who verifies?');
    await page.getByText('Again', { exact: true }).waitFor();
    await server.stop();
    await alert('connection to Codelore was lost');
    await type(page, 'Still there?');
    await expect.poll(() => page.getByLabel('Your question').inputValue(), { timeout: 60_000 }).toBe('Still there?');

    const reopened = await openPage(await start({ user: server.user }), `/chat${new URL(page.url()).search}`);
    await reopened.getByText('This answer was not finished.').waitFor();
    expect(await reopened.getByRole('heading', { level: 2 }).allInnerTexts()).toEqual([
      'Who signs?',
      'Who signs?',
      'And who verifies?',
    ]);
  });

  test('with no key, on a phone: a suggestion, a memory, and renaming and deleting by keyboard', async () => {
    const page = await openPage(await start(), '/chat', PHONE);
    await page.getByText('No model is in use').waitFor();
    await button(page, /What could break/).waitFor();
    await expectAccessible(page);
    await button(page, /What could break/).press('Enter');
    await link(page, 'auth/service.py:4').waitFor();
    await page.getByText('Answered without a model').waitFor();

    await button(page, 'Chats').press('Enter');
    await link(page, 'New chat').press('Enter');
    await type(page, 'Show me the Signer class');
    await page.getByRole('heading', { name: 'Remembered from earlier' }).waitFor();
    await link(page, /Reasoning path/).waitFor();
    await expectAccessible(page);

    await button(page, 'Chats').press('Enter');
    await button(page, /Rename “What could break/).press('Enter');
    await page.keyboard.type('Signing');
    await page.keyboard.press('Enter');
    await link(page, 'Signing').waitFor();
    await button(page, /Delete “Show me/).press('Enter');
    await expectAccessible(page);
    await page.keyboard.press('Shift+Tab');
    await page.keyboard.press('Enter');
    await link(page, 'Show me').waitFor({ state: 'detached' });
    await page.waitForURL((url) => !url.searchParams.has('chat'));

    await page.reload();
    await button(page, 'Chats').click();
    await link(page, 'Signing').waitFor();
    expect(await page.getByRole('navigation', { name: 'Chats' }).getByRole('link').allInnerTexts()).toEqual([
      'New chat',
      'Signing',
    ]);
  });
});
