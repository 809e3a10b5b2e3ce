import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { lastingFolder } from '../../src/platform/paths.ts';
import { notesIn } from '../../src/store/lasting/notes.ts';
import { falkorForSuite, lacksFalkor, pushable, textIn } from '../support/team.ts';

const sharedTexts = async ({ rows }) => (await rows('MATCH (n:Note) RETURN n.text ORDER BY n.text')).flat();

describe.skipIf(lacksFalkor)("a team's notes", () => {
  const server = falkorForSuite();

  test('reach a teammate who has no clone, and come back, while a chat waits to be shared', async () => {
    const project = pushable('notes');
    const env = { ...process.env, CODELORE_HOME: mkdtempSync(join(tmpdir(), 'teammate-')), FALKORDB_GRAPH: 'notes' };
    const teammate = (...words) => project.run([...words, '--team'], { cwd: tmpdir(), env }).stdout;
    await textIn(project.root, 'remember', 'Keys rotate', '--cites', 'Signer.sign');
    const chat = {
      id: 'note:1',
      kind: 'chat',
      chat: 'c1',
      title: 'Why?',
      text: 'Between us',
      time: 1,
      cites: [],
      revision: 1,
    };
    await notesIn(lastingFolder(project.root)).put([chat]);
    await project.push();
    expect(await sharedTexts(project)).toEqual(['Keys rotate']);
    expect(teammate('callers', 'Signer.sign')).toContain('Keys rotate');

    const [id] = teammate('remember', 'Salt first', '--cites', 'derive_key').match(/note:\w+/);
    expect(await project.team('recall', 'salt')).toContain('Salt first');
    expect(project.json('team', 'sync', '--graph', 'notes')).toEqual({ sent: 0, received: 1, waiting: 0 });
    expect(await textIn(project.root, 'recall', 'salt')).toContain('Salt first');

    teammate('forget', id);
    await project.push();
    expect(await textIn(project.root, 'recall', 'salt')).not.toContain('Salt first');
    project.json('team', 'share', 'c1', '--graph', 'notes');
    expect(await sharedTexts(project)).toEqual(['', 'Between us', 'Keys rotate']);
  });

  test('are kept while the server is away, and refill one that lost everything', async () => {
    const project = pushable('away');
    await project.push();
    await project.team('remember', 'Before');
    await server.stop();
    await expect(project.team('callers', 'sign')).rejects.toThrow('cannot reach FalkorDB');
    expect(await project.team('remember', 'During', '--cites', 'Signer.sign')).toContain('will be sent later');
    await project.team('remember', 'Mistyped', '--cites', 'Singer.sing');
    await server.start();
    await expect(project.team('remember', 'Empty')).rejects.toThrow(/will be sent later: there is no graph/);
    await project.push();
    expect(await sharedTexts(project)).toEqual(['Before', 'During', 'Empty', 'Mistyped\nAbout: Singer.sing']);
    expect(await project.team('callers', 'Signer.sign')).toContain('During');
  });
});
