import { expect, test } from 'vitest';
import { isInDefaultBuild } from '../../src/languages/go/constraints.ts';
import { graphOf } from '../support/graph.ts';

const STORES = `package app
type Disk struct{}
func (d *Disk) Save() error { return nil }
type Cloud struct{}
func (c Cloud) Save() error { return nil }
func open() (*Disk, error) { return nil, nil }
`;
const DISK = 'stores.go::Disk.Save';

const project = (main, more = {}) =>
  graphOf({ 'go.mod': 'module example.com/app\n', 'stores.go': STORES, 'main.go': `package app\n${main}`, ...more });

test.each([
  ['a literal', 'func run() { d := &Disk{}; d.Save() }'],
  ['new', 'func run() { new(Disk).Save() }'],
  ['a slice in a range', 'func run(all []*Disk) { for _, d := range all { d.Save() } }'],
  ['a map with ok', 'func run(all map[string]Disk) { if d, ok := all["a"]; ok { d.Save() } }'],
  ['a channel', 'func run(ch chan Disk) { (<-ch).Save() }'],
  ['variadic parameters', 'func run(all ...Disk) { all[0].Save() }'],
  ['a named slice', 'type Disks []Disk\nfunc run(all Disks) { all[0].Save() }'],
  ['an assertion', 'func run(v any) { v.(*Disk).Save() }'],
  ['a type switch', 'func run(v any) { switch d := v.(type) { case *Disk: d.Save() } }'],
  ['embedding, nearest first', 'type In struct{ Cloud }\ntype Out struct { In; *Disk }\nfunc run(o Out) { o.Save() }'],
  ['a generic type', 'type Box[T any] struct{ item T }\nfunc run(b Box[Disk]) { b.item.Save() }'],
  ['an anonymous struct', 'func run() { for _, c := range []struct{ d Disk }{} { c.d.Save() } }'],
  ['a name that hides its own type', 'func run(Disk Disk) { Disk.Save() }'],
  ['an iterator function', 'func run(each func(func(Disk) bool)) { for d := range each { d.Save() } }'],
])('follows the type of %s', async (_, main) => {
  expect((await project(main)).targets('main.go::run')).toEqual([DISK]);
});

test('takes each result of a call, and infers type arguments', async () => {
  const { targets } = await project(`func first[T any](all []T) T { return all[0] }
func a() { d, _ := open(); d.Save() }
func b(all []Cloud) { first(all).Save() }`);
  expect(targets('main.go::a')).toEqual([DISK, 'stores.go::open']);
  expect(targets('main.go::b')).toEqual(['main.go::first', 'stores.go::Cloud.Save']);
});

test('never binds an outside receiver to a namesake', async () => {
  const { edges } = await project('import "os"\nfunc run(f *os.File) { f.Save(); os.Open("a").Save() }');
  expect(edges.filter(({ from }) => from === 'main.go::run')).toEqual([]);
});

test('finds a package by its own name, in a nested module too', async () => {
  const { targets } = await project('import "example.com/kit/v2/text-tools"\nfunc run() { words.Split() }', {
    'kit/go.mod': 'module example.com/kit/v2\n',
    'kit/text-tools/split.go': 'package words\nfunc Split() {}',
  });
  expect(targets('main.go::run')).toEqual(['kit/text-tools/split.go::Split']);
});

test('links a type to the interfaces whose every method it has', async () => {
  const { targets } = await project(`type Store interface { Save() error }
type Closer interface { Store; Close() }
type Other interface { Save(name string) error }`);
  expect(targets(DISK, 'OVERRIDES')).toEqual(['main.go::Store.Save']);
  expect(targets('stores.go::Disk', 'EXTENDS')).toEqual(['main.go::Store']);
});

test('counts a conversion as a use', async () => {
  const { targets } = await project('type ID int\nfunc run() { _ = ID(1) }');
  expect([targets('main.go::run'), targets('main.go::run', 'USES')]).toEqual([[], ['main.go::ID']]);
});

test('calls the default build, and lets other builds stand in for it', async () => {
  const { targets } = await project('func run() { lock(); onlyThere() }', {
    'lock_unix.go': '//go:build !windows\n\npackage app\nfunc lock() {}',
    'lock_windows.go': 'package app\nfunc lock() {}\nfunc onlyThere() {}',
  });
  expect(targets('main.go::run')).toEqual(['lock_unix.go::lock', 'lock_windows.go::onlyThere']);
  expect(targets('lock_windows.go::lock', 'OVERRIDES')).toEqual(['lock_unix.go::lock']);
});

test.each([
  ['a.go', '//go:build (linux || darwin) && !race', true],
  ['a.go', '//go:build !(linux && cgo)', false],
  ['a_linux_arm64_test.go', '', false],
  ['a_linux.go', '', true],
])('%s with "%s" is in the default build: %s', (path, header, expected) => {
  expect(isInDefaultBuild(path, header)).toBe(expected);
});

test('describes symbols and marks tests', async () => {
  const { node } = await project('// Run starts it.\nfunc Run(port int) error { return nil }', {
    'main_test.go': 'package app_test\nfunc TestRun(t *T) {}\nfunc TestMain(m *M) {}\nfunc Testable() {}',
  });
  expect(node('main.go::Run')).toMatchObject({ signature: 'func Run(port int) error', doc: 'Run starts it.', line: 3 });
  expect(['TestRun', 'TestMain', 'Testable'].map((name) => node(`main_test.go::${name}`).kind)).toEqual([
    'Test',
    'Function',
    'Function',
  ]);
});

test('keeps what stands around a half-typed function', async () => {
  const { targets } = await project('func a() { open() }\nfunc b() { if open( }\nfunc c() { open() }');
  expect(targets('main.go::a')).toEqual(['stores.go::open']);
});
