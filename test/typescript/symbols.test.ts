import { describe, expect, it } from 'vitest';
import { graphOf } from '../support/graph.ts';
import { callsOf } from './support.ts';

const outline = async (path, text) =>
  (await graphOf({ [path]: text })).nodes.map(({ id, kind }) => `${kind} ${id.slice(path.length + 2)}`);

describe('symbols', () => {
  it('names what is defined, and joins the declarations of one thing', async () => {
    const text = `
      export const LIMIT = 1, { a } = options;
      export const api = { users: { list() {}, get: () => {} } };
      export function pick(a: string): void;
      export function pick(a: unknown) { const local = 1; const inner = useCallback(() => {}, []); run({ done: () => {} }); }
      export class Box { constructor() {} get size() { return 1; } set size(n) {} open = () => {}; static open() {} #shut() {} }
      export interface Shape { area(): number; name: string }
      export type LIMIT = number;
      enum Color { Red }
      namespace Tools { export function saw() {} }
      export default () => {};`;
    expect(await outline('a.ts', text)).toEqual([
      'Variable LIMIT',
      'Variable a',
      'Variable api',
      'Function api.users.list',
      'Function api.users.get',
      'Function pick',
      'Function pick.inner',
      'Class Box',
      'Function Box.constructor',
      'Function Box.size',
      'Function Box.open',
      'Function Box.open#static',
      'Function Box.#shut',
      'Type Shape',
      'Function Shape.area',
      'Type LIMIT#type',
      'Type Color',
      'Function saw',
      'Function default',
    ]);
  });

  it.each(['\n', '\r\n'])('gives lines, signatures and docs, with %j between lines', async (eol) => {
    const lines = [
      '// Größe 🙂',
      '',
      '/**',
      ' * Adds.',
      ' * Twice.',
      ' */',
      'export const add = async (',
      '  a: number,',
      '): Promise<number> => a;',
      '// A box.',
      '@sealed',
      'class Box<T> extends Base {',
      '}',
    ];
    const { node } = await graphOf({ 'a.ts': lines.join(eol) });
    expect(node('a.ts::add')).toMatchObject({
      line: 7,
      endLine: 9,
      doc: 'Adds.\nTwice.',
      signature: 'const add = async ( a: number, ): Promise<number>',
    });
    expect(node('a.ts::Box')).toMatchObject({
      line: 11,
      endLine: 13,
      doc: 'A box.',
      signature: 'class Box<T> extends Base',
    });
  });

  it('names tests by their titles, and lets them use their suite', async () => {
    const { nodes, targets } = await graphOf({
      'a.test.ts': `
        function reset() {} function check() {}
        describe('cart', () => {
          beforeEach(() => reset());
          it('adds', () => check());
          it.each([1])('holds %d', () => {});
          test.skip(\`drops \${n}\`, { timeout: 1 }, () => {});
          /x/.test('no', () => {});
        });`,
    });
    expect(nodes.filter(({ kind }) => kind === 'Test').map(({ props }) => props)).toEqual([
      { titles: ['cart', 'adds'] },
      { titles: ['cart', 'holds %d'], template: true },
      { titles: ['cart', 'drops ${n}'], template: true },
    ]);
    expect(targets('a.test.ts::cart.adds')).toEqual(['a.test.ts::check']);
    expect(targets('a.test.ts::cart.adds', 'USES')).toEqual(['a.test.ts::cart']);
    expect(targets('a.test.ts::cart')).toEqual(['a.test.ts::reset']);
  });
});

describe('references', () => {
  it('sends a delegating method to the field, and super to the base', async () => {
    const { targets } = await graphOf({
      'a.ts': `
        interface Saver { save(): void }
        class Disk { save() {} }
        class Base { save() {} }
        class Store extends Base implements Saver {
          constructor(private disk: Disk) { super(); }
          save() { this.disk.save(); super.save(); }
        }`,
    });
    expect(targets('a.ts::Store.save')).toEqual(['a.ts::Base.save', 'a.ts::Disk.save']);
    expect(targets('a.ts::Store.constructor')).toEqual(['a.ts::Base']);
    expect(targets('a.ts::Store', 'EXTENDS')).toEqual(['a.ts::Base', 'a.ts::Saver']);
    expect(targets('a.ts::Store.save', 'OVERRIDES')).toEqual(['a.ts::Base.save', 'a.ts::Saver.save']);
  });

  it('lets a typed object literal override its interface', async () => {
    const files = { 'a.ts': 'interface Plugin { run(): void } const lint: Plugin = { run() {} };' };
    expect(await callsOf(files, 'a.ts::lint.run', 'OVERRIDES')).toEqual(['Plugin.run']);
  });

  it('records decorators, values, tags and indirect calls', async () => {
    const { targets } = await graphOf({
      'a.tsx': `
        function log() {} function route() {} function sql() {} function each() {} function viaCall() {} function bound() {}
        const Menu = () => null; const Item = () => null; Menu.Item = Item;
        class A { @log @route() m() { sql\`x\`; [].map(each); viaCall.call(this); bound.bind(this)(); return <Menu.Item />; } }`,
    });
    const names = (kind) => targets('a.tsx::A.m', kind).map((id) => id.slice(7));
    expect(names('CALLS')).toEqual(['Item', 'bound', 'route', 'sql', 'viaCall']);
    expect(names('USES')).toEqual(expect.arrayContaining(['each', 'log', 'Menu']));
  });

  it('follows defaults, aliases and barrels, round a cycle too', async () => {
    const files = {
      'lib/a.ts':
        'function one() {} export default one; export function two() {} export const alias = two; export function three() {}',
      'lib/index.ts': "export { default as first } from './a'; export * from './a'; export * from './b';",
      'lib/b.ts': "export * from '.'; export function lazy() {}",
      'main.ts':
        "import { first, alias, gone } from './lib'; import * as all from './lib'; async function main() { first(); alias(); gone(); all.three(); (await import('./lib/b.js')).lazy(); }",
    };
    expect(await callsOf(files, 'main.ts::main')).toEqual([
      'lib/a.ts::alias',
      'lib/a.ts::one',
      'lib/a.ts::three',
      'lib/a.ts::two',
      'lib/b.ts::lazy',
    ]);
  });

  it('sees through a lazy component', async () => {
    const files = {
      'Page.tsx': 'export default function Page() {}',
      'a.tsx': "const Lazy = lazy(() => import('./Page')); const App = () => <Lazy />;",
    };
    expect(await callsOf(files, 'a.tsx::App')).toEqual(['Page.tsx::Page', 'Lazy']);
  });

  it('reads CommonJS, prototypes and objects that grow', async () => {
    const files = {
      'base.js': 'module.exports = Base; function Base() {} Base.prototype.stop = function () {};',
      'car.js': `
        var util = require('util'), Base = require('./base');
        function Car() { this.engine = new Base(); }
        util.inherits(Car, Base);
        Car.prototype.go = function () { this.engine.stop(); };
        Car.make = function () { return new Car(); };
        exports.Car = Car;`,
      'app.js':
        'var app = exports = module.exports = {}; app.init = function () { this.use(); }; app.use = function use() {};',
      'main.mjs':
        "import app from './app.js'; const { Car } = require('./car'); function main() { const car = Car.make(); car.go(); car.stop(); app.init(); }",
    };
    expect(await callsOf(files, 'main.mjs::main')).toEqual([
      'app.js::app.init',
      'base.js::Base.stop',
      'car.js::Car.go',
      'car.js::Car.make',
    ]);
    expect(await callsOf(files, 'car.js::Car.go')).toEqual(['base.js::Base.stop']);
    expect(await callsOf(files, 'app.js::app.init')).toEqual(['app.use']);
  });

  it("shares a script's declarations, but not a module's", async () => {
    const files = {
      'a.js': 'function shared() {}',
      'b.js': 'export function hidden() {}',
      'c.js': 'function main() { shared(); hidden(); }',
    };
    expect(await callsOf(files, 'c.js::main')).toEqual(['a.js::shared']);
  });
});

it('a function that is hung on an outside object is a method, and exporting a name does not use it', async () => {
  const graph = await graphOf({
    'user.js': `const schema = require('orm').schema();
function hash() {}
schema.methods.matches = function () { hash(); };
module.exports = { hash };
exports.again = hash;`,
  });
  expect(graph.node('user.js::schema.methods.matches')).toMatchObject({ name: 'matches', props: { member: true } });
  expect(graph.edges.filter(({ to }) => to === 'user.js::hash').map(({ from }) => from)).toEqual([
    'user.js::schema.methods.matches',
  ]);
});
