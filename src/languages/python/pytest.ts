// Which functions are tests, and what pytest and unittest run for them.
import type { Expr } from '../facts.ts';
import { ancestry, folderOf, isTestFile } from './files.ts';
import type { LoweredParameter } from './parameters.ts';
import type { Decorator, Frame, FunctionSyntax, Source } from './source.ts';
import { argumentsOf, keywordArgument, stringValue, stringValues } from './text.ts';

/** Fixtures have keys of their own, since their names are often those of other things too. */
const keyOf = (name: string): string => `fixture ${name}`;
const AUTOUSE = 'autouse fixtures';
/** Fixtures outside `conftest.py` and test modules are meant for all tests, by way of `pytest_plugins` or an import. */
const PLUGINS = 'pytest plugins';
const HOOKS = [
  'setUp',
  'tearDown',
  'setUpClass',
  'tearDownClass',
  'asyncSetUp',
  'setup_method',
  'teardown_method',
  'setup_class',
];

const isConftest = (path: string): boolean => /(^|\/)conftest\.py$/.test(path);
const isTestModule = (path: string): boolean => /(^|\/)(test_[^/]*|[^/]*_tests?|tests)\.py$/.test(path);
const mayHoldTests = (path: string): boolean => isTestFile(path) && !isConftest(path);
const fixturesOf = (folder: string): string => `pytest fixtures ${folder}`;

export function holdsTests(path: string, outer: Frame, name: string, bases: readonly string[]): boolean {
  if (outer.kind === 'function') return false;
  if (bases.some((base) => base.endsWith('TestCase'))) return true;
  return mayHoldTests(path) && (name.includes('Test') || bases.length > 0);
}

export function isTest({ path, frame }: Source, name: string): boolean {
  return name.startsWith('test') && (frame.kind === 'file' ? isTestModule(path) : frame.holdsTests);
}

export function offerFixture(source: Source, name: string, decorators: readonly Decorator[], fixture: Expr): void {
  const { b, frame, path } = source;
  const options = decorators.find((each) => each.name === 'fixture')?.node;
  const keys = [keyOf(stringValue(keywordArgument(options, 'name')) ?? name)];
  if (keywordArgument(options, 'autouse')?.type === 'true') keys.push(AUTOUSE);
  for (const key of keys) {
    if (frame.kind === 'class') b.addMember(frame.declaration, key, fixture);
    else if (isConftest(path)) b.publish(fixturesOf(folderOf(path)), key, fixture);
    else if (frame.kind === 'file') b.bind(key, fixture, { scope: 'file', adds: true });
    if (frame.kind === 'file' && !isConftest(path) && !isTestModule(path)) b.publish(PLUGINS, key, fixture);
  }
}

/** Records the calls that are made before a test or fixture runs, and gives its parameters their values. */
export function requestFixtures(
  source: Source,
  { name, role, decorators, node: { line } }: FunctionSyntax,
  parameters: LoweredParameter[],
): void {
  const { b, frame } = source;
  const all = [...decorators, ...frame.decorators];
  const marks = (mark: string): Decorator[] => all.filter((each) => each.name === mark);
  const given = marks('parametrize').flatMap(({ node }) =>
    keywordArgument(node, 'indirect')
      ? []
      : stringValues(argumentsOf(node)[0]).flatMap((names) => names.split(/[\s,]+/)),
  );
  const request = (wanted: string, at: number): Expr => {
    const places = placesOf(source, keyOf(wanted), wanted === name);
    // A fixture may be imported from another test module.
    if (source.origins.has(wanted) && wanted !== name) places.push(b.name(wanted));
    return b.implied(b.call(b.first(places[0] as Expr, ...places.slice(1))), at);
  };

  for (const parameter of parameters) {
    if (!parameter.stars && !parameter.fallback && !given.includes(parameter.name))
      parameter.value = request(parameter.name, parameter.line);
  }
  if (role !== 'test') return;
  for (const { node } of marks('usefixtures'))
    for (const wanted of stringValues(node.field('arguments'))) request(wanted, line);
  const hooks = frame.kind === 'class' ? HOOKS.map((hook) => b.member(b.self(frame.declaration), hook)) : [];
  for (const each of [...hooks, ...placesOf(source, AUTOUSE, false)]) b.implied(b.call(each), line);
}

/** Nearest first. A fixture that asks for its own name gets the one that it overrides. */
function placesOf({ b, frame, path }: Source, key: string, overrides: boolean): Expr[] {
  const owner = frame.kind === 'class' ? frame.declaration : undefined;
  const own = owner === undefined ? [] : [b.member(overrides ? b.super(owner) : b.self(owner), key)];
  const skipsFile = overrides && owner === undefined;
  if (!skipsFile) own.push(b.name(key));
  const folders = ancestry(folderOf(path)).slice(skipsFile && isConftest(path) ? 1 : 0);
  const namespaces = [...folders.map(fixturesOf), ...(key === AUTOUSE ? [] : [PLUGINS])];
  return [...own, ...namespaces.map((namespace) => b.member(b.namespace(namespace), key))];
}
