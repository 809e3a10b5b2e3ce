import { expect, test } from 'vitest';
import { graphOf } from '../support/graph.ts';

const STORES = `
pub struct Disk;
impl Disk { pub fn open() -> Result<Self, String> { todo!() } pub fn save(&self) {} }
pub struct Cloud;
impl Cloud { pub fn save(&self) {} }`;
const SAVE = 'src/stores.rs::Disk.save';

const project = (main, more = {}) =>
  graphOf({
    'Cargo.toml': '[package]\nname = "my-app"\n',
    'src/stores.rs': STORES,
    'src/lib.rs': `pub mod stores;\nuse crate::stores::{Cloud, Disk};\nuse std::{collections::HashMap, sync::Arc};\n${main}`,
    ...more,
  });

test.each([
  ['a smart pointer', 'fn run(disk: &Arc<Box<Disk>>) { disk.save() }'],
  ['an option in a pattern', 'fn run(disk: Option<Disk>) { if let Some(d) = disk { d.save() } }'],
  [
    'a variant',
    'enum Store { A(Cloud), B { disk: Disk } }\nfn run(s: Store) { match s { Store::B { disk } => disk.save(), _ => {} } }',
  ],
  ['a loop over a map', 'fn run(all: HashMap<Cloud, Disk>) { for (_, d) in &all { d.save() } }'],
  ['a closure in an iterator', 'fn run(all: &[(Cloud, Disk)]) { all.iter().map(|p| &p.1).for_each(|d| d.save()) }'],
  [
    'a field that shares a name with a method',
    'struct App { save: Disk }\nfn run(app: App) { app.clone().save.save() }',
  ],
  ['a macro’s arguments', 'fn run(disk: Disk) { assert_eq!(format!("{:?}", disk.save()), "") }'],
  ['a name that is bound again', 'fn run(x: (Cloud, Disk)) { let x = x.1; x.save() }'],
  ['Deref', 'struct Guard;\nimpl Deref for Guard { type Target = Disk; }\nfn run(g: Guard) { g.save() }'],
])('follows the type of %s', async (_, main) => {
  expect((await project(main)).targets('src/lib.rs::run')).toEqual([SAVE]);
});

test('follows another crate of the workspace, `super`, and `?`', async () => {
  const { targets } = await project('', {
    'cli/Cargo.toml': '[package]\nname = "cli"\n[dependencies]\napp = { package = "my-app", path = ".." }\n',
    'cli/src/main.rs': 'mod jobs;\npub use app::stores::*;',
    'cli/src/jobs/mod.rs': 'fn run() { super::Disk::open()?.save() }',
  });
  expect(targets('cli/src/jobs/mod.rs::run')).toEqual(['src/stores.rs::Disk.open', SAVE]);
});

test('binds self to its own type across impl blocks and files', async () => {
  const { targets } = await project('impl Cloud { fn near(&self) {} }\nimpl Disk { fn run(&self) { self.save() } }');
  expect(targets('src/lib.rs::Disk.run')).toEqual([SAVE]);
});

test('tells two traits’ methods apart, and calls a bound’s own', async () => {
  const { targets } = await project(`trait Show { fn fmt(&self); }
impl Show for Disk { fn fmt(&self) {} }
impl Debug for Disk { fn fmt(&self, f: Formatter) {} }
fn run<T>(item: T) where T: Show { item.fmt() }`);
  expect(targets('src/lib.rs::Disk.fmt#Show', 'OVERRIDES')).toEqual(['src/lib.rs::Show.fmt']);
  expect(targets('src/lib.rs::run')).toEqual(['src/lib.rs::Show.fmt']);
});

test('marks tests in an inline module, which sees the names around it', async () => {
  const { node, targets } = await project(
    'fn help() {}\nmod tests {\nuse super::*;\n/// It works.\n#[tokio::test]\nfn works() { help() }\n}',
  );
  expect(node('src/lib.rs::works')).toMatchObject({ kind: 'Test', doc: 'It works.', line: 8 });
  expect(targets('src/lib.rs::works')).toEqual(['src/lib.rs::help']);
});

test('a half-typed line costs only itself', async () => {
  const { targets } = await project('fn a(d: Disk) {\n    d.save(\n}\nfn run(d: Disk) {\n    d.save();\n}\n');
  expect(targets('src/lib.rs::run')).toEqual([SAVE]);
});
