// The chat on graphs that are not a clone's own.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Chats } from '../../src/chat/chats.ts';
import { stepLabel } from '../../src/chat/wire.ts';
import { ask } from '../../src/live/ask.ts';
import { buildFromGitHub } from '../../src/project/github.ts';
import { CY, scratchFolder, story } from '../history/support.ts';
import { startGitHub } from '../support/github/server.mjs';
import { falkorForSuite, lacksFalkor } from '../support/team.ts';
import { shop } from './support.ts';

const project = shop();
const folder = scratchFolder();

function chatsOn(selector) {
  const askGraph = (question, input) => ask({ question, folder, input: { ...input, ...selector } });
  const chats = new Chats(folder, selector, askGraph);
  async function say(text) {
    const turn = await chats.answer(chats.open(text), () => {}, new AbortController().signal);
    return `${turn.error ?? turn.steps.map(stepLabel).join(' | ')}\n${turn.answer}`;
  }
  return { chats, say };
}

test("a brain's repositories are named as people say them", async () => {
  const browser = story();
  browser.commit(CY, 'Start', { 'lib/page.ts': 'export const page = 1;\n' });
  const repositories = [
    { name: 'QueryWeaver', root: project.root },
    { name: 'falkordb-browser', root: browser.root },
  ];
  const github = await startGitHub({ login: 'acme', people: {}, repositories });
  onTestFinished(github.close);
  vi.stubEnv('GH_ENTERPRISE_TOKEN', github.token);
  await buildFromGitHub('acme', 8, { folder, url: github.url });

  const { say, chats } = chatsOn({ brain: 'acme' });
  expect(await say('Who should review changes under lib in falkordb-browser, and why')).toMatch(
    /^who_knows falkordb-browser\/lib\n.*\n1\. Cy Young/,
  );
  expect(
    await say('Why was the SQL Server loader documentation in QueryWeaver rolled back, and who decided it?'),
  ).toMatch(/^reverts SQL Server loader, in QueryWeaver\n.*belongs on another branch/s);
  expect(await say('Who should review changes to the Gallery app')).toContain('1. Sebastian Schmidt');
  expect(await say('I want to change the vector index code under graph/src/index')).toContain('1. Bob Noyce');
  expect(await say('hello')).toContain('What happens if Ada Lovelace leaves?');
  expect([chats.list().length, chatsOn({}).chats.list().length]).toEqual([5, 0]);
});

describe.skipIf(lacksFalkor)("a team's graph", () => {
  falkorForSuite();

  test('is chatted with from any folder', async () => {
    expect(project.run(['team', 'push']).status).toBe(0);
    const { say, chats } = chatsOn({ team: true });
    expect(await say('What calls derive_key?')).toMatch(/^callers derive_key\n.*Signer.sign/s);
    expect(await say('Who owns the gallery?')).toContain('Sebastian Schmidt');
    for (const { id } of chats.list()) await chats.delete(id);
    expect(chats.list()).toEqual([]);
  });
});
