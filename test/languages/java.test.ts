import { expect, test } from 'vitest';
import { graphOf } from '../support/graph.ts';

const LIBRARY = {
  'lib/Disk.java':
    'package lib; public class Disk { public void save() {} public static Disk open() { return null; } }',
  'lib/Cloud.java': 'package lib; public class Cloud { public void save() {} }',
};
const SAVE = 'lib/Disk.java::Disk.save';

const project = (members, header = '') =>
  graphOf({
    ...LIBRARY,
    'app/Main.java': `package app; import java.util.*; import lib.*; ${header} class Main { ${members} }`,
  });
const calledByRun = async (members, header) => (await project(members, header)).targets('app/Main.java::Main.run');

test.each([
  ['a field that shares a name with a method', 'Disk run; void run() { run.save(); }'],
  ['a list', 'void run(List<? extends Disk> all) { all.get(0).save(); }'],
  ['a loop with var', 'void run(Map<Cloud, Disk> all) { for (var each : all.entrySet()) each.getValue().save(); }'],
  ['an array', 'void run(Disk... all) { all[0].save(); }'],
  ['a lambda in a stream', 'void run(Set<Disk> all) { all.stream().filter(d -> true).forEach(d -> d.save()); }'],
  ['a pattern', 'void run(Object o) { if (o instanceof Disk d) d.save(); }'],
  ['a cast to a full name', 'void run(Object o) { ((lib.Disk) o).save(); }'],
  ['a bound', '<T extends Disk> void run(T disk) { disk.save(); }'],
  ['a record', 'record Pair(Disk left) {} void run(Pair pair) { pair.left().save(); }'],
])('follows the type of %s', async (_, members) => {
  expect(await calledByRun(members)).toEqual([SAVE]);
});

test('follows a static import', async () => {
  expect(await calledByRun('void run() { open().save(); }', 'import static lib.Disk.open;')).toEqual([
    'lib/Disk.java::Disk.open',
    SAVE,
  ]);
});

const OVERLOADS = `void put(Object v) {} void put(long v) {} void put(Integer v) {} void put(String v) {} void put(Disk v) {}
  void put(java.io.Reader v) {} void put(int a, int... more) {}`;

test.each([
  ['1', '(long)'],
  ['Integer.valueOf(1)', '(Integer)'],
  ['"a" + 1', '(String)'],
  ['(Disk) null', '(Disk)'],
  ['(Cloud) null', '(Object)'],
  ['true', '(Object)'],
  ['new java.io.BufferedReader(null)', '(Reader)'],
  ['1, 2, 3', '(int,int...)'],
])('put(%s) goes to put%s', async (args, suffix) => {
  expect(await calledByRun(`${OVERLOADS} void run() { put(${args}); }`)).toEqual([`app/Main.java::Main.put#${suffix}`]);
});

test('only guesses among overloads that an unknown argument fits equally', async () => {
  const { edges } = await project('void put(Disk v) {} void put(Cloud v) {} void run(Lazy<Disk> l) { put(l.get()); }');
  const calls = edges.filter(({ from, kind }) => from === 'app/Main.java::Main.run' && kind === 'CALLS');
  expect(calls.map(({ confidence }) => confidence)).toEqual(['guess', 'guess']);
});

test('leaves a call that no overload of ours takes to the outside base', async () => {
  const members =
    'class In extends java.io.FileReader { int read(int n) { return 0; } } void run(In in) { in.read(); }';
  expect(await calledByRun(members)).toEqual([]);
});

test('links overrides by their parameters, in anonymous classes too', async () => {
  const { targets } = await project(`interface Sink<T> { void put(T v); void put(int a, int b); }
    void help() {}
    void run() { new Sink<Disk>() { public void put(Disk v) { help(); } }; }`);
  expect(targets('app/Main.java::Main.run.put', 'OVERRIDES')).toEqual(['app/Main.java::Main.Sink.put#(T)']);
  expect(targets('app/Main.java::Main.run.put')).toEqual(['app/Main.java::Main.help']);
});

test('counts a method reference as a use, and a construction as a call of the class', async () => {
  const { targets } = await project('void run(List<Disk> all) { all.forEach(Disk::save); new Cloud(); }');
  expect(targets('app/Main.java::Main.run', 'USES')).toContain(SAVE);
  expect(targets('app/Main.java::Main.run')).toEqual(['lib/Cloud.java::Cloud']);
});

test('describes symbols and marks tests', async () => {
  const { node } = await project('\n/** Saves it.\n * Twice. */\n@Test void saves() {}\nMain() {}');
  expect(node('app/Main.java::Main.saves')).toMatchObject({
    kind: 'Test',
    doc: 'Saves it.\nTwice.',
    signature: '@Test void saves()',
  });
  expect(node('app/Main.java::Main.Main').props).toEqual({ member: true, constructs: true });
});
