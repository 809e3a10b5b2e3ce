import { afterAll, describe, expect, test } from 'vitest';
import { expectAccessible, lacksChromium, openPage } from '../support/browser.ts';
import { tinyProject } from '../support/project.ts';
import { serve } from '../support/serve.ts';

const server = await serve(tinyProject({ 'a.ts': 'export const a = 1;' }).root);
afterAll(server.stop);

describe.skipIf(lacksChromium)('the shell', () => {
  test('a wrong token is asked for again, and the right one leaves the address bar', async () => {
    const page = await openPage({ ...server, token: 'stale' });
    await page.getByLabel('Address or token').fill(`${server.origin}/#token=${server.token}`);
    await expectAccessible(page);
    await page.keyboard.press('Enter');
    await page.getByText('Live', { exact: true }).waitFor();
    expect(page.url()).toBe(`${server.origin}/`);
  });
});
