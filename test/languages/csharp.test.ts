import { expect, test } from 'vitest';
import { graphOf } from '../support/graph.ts';

const LIBRARY = {
  'Usings.cs': 'global using App.Stores;',
  'Stores.cs': `namespace App.Stores;
interface IStore { void Save(); }
partial class Disk : IStore { public void Save() {} }
class Cloud { public void Save() {} }
static class Extras { public static T Again<T>(this T store) where T : IStore => store; public static void Add(this Cloud c, int n) {} }`,
};
const SAVE = 'Stores.cs::Disk.Save';

const project = (members, more = {}) =>
  graphOf({ ...LIBRARY, ...more, 'Main.cs': `namespace Other { class Main { ${members} } }` });
const calledByRun = async (members, more) => (await project(members, more)).targets('Main.cs::Main.Run');

test.each([
  ['an awaited task', 'async Task Run(Task<Disk> task) { (await task)?.Save(); }'],
  ['a loop', 'void Run(Dictionary<Cloud, Disk> all) { foreach (var pair in all) pair.Value.Save(); }'],
  ['out var', 'void Run(Dictionary<int, Disk> all) { if (all.TryGetValue(1, out var d)) d.Save(); }'],
  ['a lambda in a query', 'void Run(List<Disk> all) { all.Where(d => true).ToList().ForEach(d => d.Save()); }'],
  ['a pattern', 'void Run(object o) { if (o is App.Stores.Disk d) d.Save(); }'],
  ['a field named after its type', 'Disk Disk; void Run() { Disk.Save(); }'],
  ['the first branch of #if', 'void Run(\n#if A\nDisk d\n#else\nCloud d\n#endif\n) { d.Save(); }'],
])('follows the type of %s', async (_, members) => {
  expect(await calledByRun(members)).toEqual([SAVE]);
});

test('calls an extension method only on a type that it takes', async () => {
  expect(await calledByRun('void Run(Disk d, List<int> all) { d.Again().Save(); all.Add(1); }')).toEqual([
    SAVE,
    'Stores.cs::Extras.Again',
  ]);
});

test('joins the parts of a partial class, and links overrides', async () => {
  const { targets } = await project('', {
    'More.cs': 'namespace App.Stores; partial class Disk { void Flush() { Save(); } }',
  });
  expect(targets('More.cs::Disk.Flush')).toEqual([SAVE]);
  expect(targets(SAVE, 'OVERRIDES')).toEqual(['Stores.cs::IStore.Save']);
});

test.each([
  ['"a"', '(string)'],
  ['1', '(T)'],
  ['new object[] { 1 }', '(object[])'],
  ['1, 2', '(object[])'],
])('Put(%s) goes to Put%s', async (args, suffix) => {
  const members = `void Put(string v) {} void Put<T>(T v) {} void Put(params object[] all) {} void Run() { Put(${args}); }`;
  expect(await calledByRun(members)).toEqual([`Main.cs::Main.Put#${suffix}`]);
});

test('counts a property as called, and marks tests', async () => {
  const { node, targets } = await project('Disk Store => null; [Fact] void Run() { Store.Save(); }');
  expect(targets('Main.cs::Main.Run')).toEqual(['Main.cs::Main.Store', SAVE]);
  expect(node('Main.cs::Main.Run').kind).toBe('Test');
});
