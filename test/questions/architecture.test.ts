import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layer } from '../../src/ingest/architecture/layers.ts';
import { askableProject } from '../support/ask.ts';

const calling = (name, ...targets) =>
  targets.map((target) => `from src.${target} import ${target.split('.').at(-1)}\n`).join('') +
  `def ${name}():\n${targets.map((target) => `    ${target.split('.').at(-1)}()\n`).join('')}    return 1\n`;

function shop() {
  const project = askableProject({
    'README.md': '# Shop\n\n## Gift cards\n\nThey never expire.\n',
    'src/web/pages.py': calling('pages', 'billing.invoice', 'billing.gift_cards', 'storage.rows'),
    'src/web/gift_card_form.py': calling('gift_card_form', 'billing.gift_cards'),
    'src/billing/invoice.py': calling('invoice', 'billing.tax', 'storage.rows'),
    'src/billing/tax.py': calling('tax'),
    'src/billing/gift_cards.py': calling('gift_cards', 'storage.rows'),
    'src/storage/rows.py': calling('rows', 'storage.disk'),
    'src/storage/disk.py': calling('disk'),
    'src/storage/cache.py': calling('cache', 'storage.disk'),
    'tests/test_cards.py': calling('test_cards', 'billing.gift_cards'),
  });
  project.commit('Open the shop');
  return project;
}

const layersOf = ({ data }) => Object.fromEntries(data.modules.map(({ name, layer }) => [name, layer]));

test('overview gives modules by layer, with owners, and leaves the export as it was', async () => {
  const { ask, run } = shop();
  run(['index']);
  const before = run(['export']).stdout;
  expect(run(['overview']).stdout).toContain('L1 billing (src/billing: 3 files, 12 lines; uses storage; Ada 100%)');
  expect(run(['export']).stdout).toBe(before);
  const answer = await ask('overview');
  expect(layersOf(answer)).toEqual({ web: 2, billing: 1, storage: 0 });
  expect(answer.data).toMatchObject({ cycles: [], otherModules: [{ name: 'tests' }] });
});

test('an edit that closes a cycle is reported, with the light side to blame', async () => {
  const { write, text } = shop();
  expect(await text('overview')).not.toContain('Cycle');
  write({ 'src/storage/cache.py': calling('cache', 'billing.tax') });
  expect(await text('overview')).toContain('Cycle of storage, billing, closed by storage → billing (2 references)');
  expect(await text('overview', '--mermaid')).toMatchInlineSnapshot(`
    "flowchart TD
      subgraph layer2["Layer 2"]
        m0["web"]
      end
      subgraph layer1["Layer 1"]
        m1["billing"]
      end
      subgraph layer0["Layer 0"]
        m2["storage"]
      end
      m0 --> m1
      m0 --> m2
      m1 --> m2
      m2 -.-> m1"
  `);
});

test('a feature that the docs name spans folders', async () => {
  const { text } = shop();
  expect(await text('feature', 'how do gift cards work')).toMatchInlineSnapshot(`
    "Gift cards (2 files, 8 lines):
    src/billing/gift_cards.py:1 (4 lines)
    src/web/gift_card_form.py:1 (4 lines)
    Ways in:
    src/billing/gift_cards.py:2 gift_cards (2 outside callers)
    Tests: tests/test_cards.py
    Docs: README.md
    Owners: Ada 100%"
  `);
  expect(await text('feature', 'tax')).toContain('src/billing/tax.py:1');
});

test('features are spelled as the docs or their symbols spell them, and a small project gets those only mentioned', async () => {
  const { ask } = askableProject({
    'README.md': '# Gate\n\nIt routes with RegExpRouter, has i18n, and can throttle.\n',
    'src/reg-exp-router/index.ts': 'export class RegExpRouter {}\n',
    'src/ip-restriction/index.ts': 'export class IPRule {}\n',
    'src/gift-card/index.ts': 'export class GiftCard {}\nexport const CARD = 1;\n',
    'src/dom/index.ts': '/** Draws into the DOM. */\nexport function render() {}\n',
    'src/i18n.ts': 'export function translate() {}\n',
    'src/throttle.ts': 'export function wait() {}\n',
    'src/unsung.ts': 'export function hide() {}\n',
  });
  const names = (await ask('feature')).data.features.map(({ name }) => name).sort();
  expect(names).toEqual(['DOM', 'Gift card', 'I18n', 'IP restriction', 'RegExpRouter', 'Throttle']);
});

test('codelore.json declares, corrects and removes modules and features', async () => {
  const { write, ask, text } = shop();
  await ask('overview');
  const settings = {
    modules: { 'Money "in" <b>': ['src/billing/', 'gift_card_form.py'] },
    features: { Checkout: ['pages.py', 'invoice.py'], 'Gift cards': [] },
  };
  write({ 'codelore.json': JSON.stringify(settings) });
  expect(layersOf(await ask('overview'))).toEqual({ web: 2, 'Money "in" <b>': 1, storage: 0 });
  expect(await text('overview', '--mermaid')).toContain('["Money #34;in#34; #60;b#62;"]');
  expect(await text('feature')).not.toContain('Gift card');
  expect((await ask('feature', 'checkout')).data.feature).toMatchObject({ declared: true, memberCount: 2 });
});

test('a module or a feature is a subject that stands for its files', async () => {
  const { text } = shop();
  await text('overview');
  for (const subject of ['storage', 'module:storage', 'Storage'])
    expect(await text('impact', subject), subject).toContain('invoice (calls rows)');
});

test('clusters follow references, not folders', async () => {
  const group = (name) =>
    ['a', 'b', 'c'].map((folder, at, all) => [
      `src/${folder}/${name}_${folder}.py`,
      calling(`${name}_${folder}`, ...all.slice(at + 1).map((other) => `${other}.${name}_${other}`)),
    ]);
  const { ask } = askableProject(Object.fromEntries([...group('mail'), ...group('print')]));
  const { clusters } = (await ask('clusters')).data;
  expect(clusters.map(({ name, files }) => [name, files.length]).sort()).toEqual([
    ['mail', 3],
    ['print', 3],
  ]);
});

test('an empty folder gets a plain answer from each', async () => {
  const { text } = askableProject({}, { git: false });
  expect(await text('overview')).toMatch(/^\S+: no code in a language that Codelore reads$/);
  expect(await text('feature')).toContain('No feature');
  expect(await text('clusters')).toContain('No files');
});

test('only a dependency inside a cycle fails to point down', () => {
  const names = [...'abcdefg'];
  const pair = fc.tuple(fc.constantFrom(...names), fc.constantFrom(...names), fc.integer({ min: 1, max: 50 }));
  const pairs = fc.uniqueArray(pair, { selector: ([from, to]) => from + to, maxLength: 14 });
  const property = fc.property(pairs, (all) => {
    const ties = all.filter(([from, to]) => from !== to).map(([from, to, weight]) => ({ from, to, weight }));
    const { layers, upward, cycles } = layer(names, ties);
    for (const tie of ties) {
      if (cycles.some((cycle) => cycle.includes(tie.from) && cycle.includes(tie.to))) continue;
      expect(upward.has(tie)).toBe(false);
      expect(layers.get(tie.from)).toBeGreaterThan(layers.get(tie.to));
    }
    expect(
      layer(
        names,
        ties.filter((tie) => !upward.has(tie)),
      ).cycles,
    ).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
