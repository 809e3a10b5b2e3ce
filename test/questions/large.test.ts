import { describe, expect, test } from 'vitest';
import { askHere } from '../../src/project/ask.ts';
import { parametersOf } from '../../src/questions/parameters.ts';
import { loadQuestions } from '../../src/questions/registry.ts';
import { askableProject } from '../support/ask.ts';

const many = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join('');

describe('in a large project', () => {
  const project = askableProject({
    'lib/__init__.py': '',
    'lib/base.py': 'def base():\n    pass\n\ndef lonely():\n    pass\n',
    'lib/wide.py': `from lib.base import base\n${many(5100, (at) => `def f${at}():\n    base()\n`)}`,
    'tests/test_wide.py': `from lib import wide\n${many(900, (at) => `def test_${at}():\n    wide.f${at * 5}()\n`)}`,
  });

  test('a sample of tests says that its count is a minimum, and all gives every one', async () => {
    const sample = await project.ask('tests', 'base');
    expect(sample.data).toMatchObject({ sampled: 32, truncated: true, unreached: [] });
    expect(sample.text).toMatch(/^32 of at least \d+ tests.*at least \d+ more tests could be affected/s);
    expect((await project.ask('tests', 'base', '--all')).data).toMatchObject({ affected: 900, truncated: undefined });
    expect((await project.ask('tests', 'lonely')).data.verdict).toBe('none');
  });

  test('every answer keeps to a budget', async () => {
    // A server, a person and a commit, which this project lacks.
    const needMore = ['cypher', 'impact_of_leaving', 'review'];
    for (const question of (await loadQuestions()).filter(({ name, writes }) => !writes && !needMore.includes(name))) {
      const required = parametersOf(question).filter(
        ({ required, name }) => required || name === 'from' || name === 'to',
      );
      for (const subject of required.length > 0 ? ['base', 'lib/wide.py'] : ['']) {
        const input = Object.fromEntries(required.map(({ name }) => [name, subject]));
        const { text } = await askHere({ question: question.name, input, folder: project.root }, { keepOpen: true });
        expect(text.length, question.name).toBeLessThan(12_000);
      }
    }
  });

  test('a walk that was cut short is never an all-clear', async () => {
    expect(await project.text('impact', 'lib')).toMatch(/^Changing lib\/ may affect at least .*tests\/test_wide.py/s);
    expect(await project.text('callers', 'base', '--depth=2', '--in=tests')).toContain('too many links to follow');
  });
});

test('a project that stays open forgets what it read as soon as any process writes', async () => {
  const project = askableProject({ 'a.py': 'def leaf():\n    pass\n', 'test_a.py': 'def test_a():\n    pass\n' });
  const ask = async (question, ...words) =>
    (await askHere({ question, words, folder: project.root }, { keepOpen: true })).text;
  expect(await ask('callers', 'leaf')).toContain('no known callers');
  expect(await ask('untested')).toContain('a.py:1 leaf');

  project.write({ 'test_a.py': 'from a import leaf\n\ndef test_a():\n    leaf()\n' });
  expect(await ask('callers', 'leaf')).toContain('test_a.py:4 test_a');
  expect(await ask('untested')).toContain('Tests reach all');

  project.write({ 'test_a.py': 'from a import leaf\n\ndef test_b():\n    leaf()\n' });
  project.run(['index']);
  expect(await ask('callers', 'leaf')).toContain('test_a.py:4 test_b');
});
