import { expect, test } from 'vitest';
import { graphOf } from '../support/graph.ts';

const TYPES = 'class A\n def go; end\nend\nclass B\n def go; end\nend\n';

test.each([
  ['a local', 'def main; x = B.new; x = A.new; x.go; end'],
  [
    'an instance variable and its reader',
    'class C; attr_reader :a; def initialize; @a = A.new; end; end\ndef main; C.new.a.go; end',
  ],
  ['a memoised class method', 'class C; class << self; def a; @a ||= A.new; end; end; end\ndef main; C.a.go; end'],
  ['a block', 'def main; [B.new].map { A.new }.each { |x| x.go }; end'],
  ['a symbol as a block', 'def main; [A.new].each(&:go); end'],
  ['yield', 'class C; def self.with; yield A.new; end; end\ndef main; C.with { |x| x.go }; end'],
  ['a filled array', 'def main; all = []; all << A.new; all.first.go; end'],
  ['YARD', '# @param all [Array<A>, nil]\ndef main(all); all[0].go; end'],
  ['case', 'def main(x); case x; when A then x.go; end; end'],
  ['an association', 'class C; has_many :things, class_name: "A"; end\ndef main; C.new.things.first.go; end'],
  ['a constant', 'module M; ONE = A.new; end\ndef main; M::ONE.go; end'],
])('a type flows through %s', async (_, code) => {
  const graph = await graphOf({ 'types.rb': TYPES, 'm.rb': code });
  expect(graph.targets('m.rb::main').filter((id) => id.endsWith('.go'))).toEqual(['types.rb::A.go']);
});

test('constants are looked up from the inside out, and modules are left out of ids', async () => {
  const graph = await graphOf({
    'a.rb': 'class A; end',
    'm/a.rb': 'module M\n class A < A; end\nend',
    'm/c.rb': 'module M\n # Makes.\n class C\n  def f(a, b = 1) = A.new\n  def self.f = ::A.new\n end\nend',
  });
  expect(graph.targets('m/c.rb::C.f')).toEqual(['m/a.rb::A']);
  expect(graph.targets('m/c.rb::C.f#self')).toEqual(['a.rb::A']);
  expect(graph.targets('m/a.rb::A', 'EXTENDS')).toEqual(['a.rb::A']);
  expect(graph.targets('m/c.rb', 'IMPORTS')).toEqual(['a.rb', 'm/a.rb']);
  expect([graph.node('m/c.rb::C').doc, graph.node('m/c.rb::C.f').signature]).toEqual(['Makes.', 'def f(a, b = 1)']);
});

test('a class has what it includes, inherits and is reopened with', async () => {
  const graph = await graphOf({
    'base.rb': 'module Mix; def mixed; end; end\nclass Base; def mixed; end; def run; end; end',
    'c.rb': 'class C < Base\n include Mix\n def run; super; mixed; later; puts "".later; end\nend',
    'more.rb': 'class C; def later; end; end',
  });
  expect(graph.targets('c.rb::C.run')).toEqual(['base.rb::Base.run', 'base.rb::Mix.mixed', 'more.rb::C.later']);
  expect(graph.targets('c.rb::C.run', 'OVERRIDES')).toEqual(['base.rb::Base.run']);
  expect(graph.targets('c.rb::C.run', 'UNRESOLVED')).toEqual([]);
});

test('require searches the load path, and require_relative the folder', async () => {
  const graph = await graphOf({
    'lib/x/a.rb': '',
    'test/b.rb': '',
    'test/c.rb': 'require "x/a"\nrequire "json"\nrequire_relative "b"',
  });
  expect(graph.targets('test/c.rb', 'IMPORTS')).toEqual(['lib/x/a.rb', 'test/b.rb']);
});

test('examples and test methods are tests', async () => {
  const graph = await graphOf({
    'types.rb': TYPES,
    'spec/a_spec.rb': `RSpec.describe A do\n let(:b) { B.new }\n context "when new" do\n  it("goes") { subject.go; b.go }\n end\nend`,
    'test/a_test.rb': 'class ATest < Minitest::Test\n def setup; @a = A.new; end\n def test_go; @a.go; end\nend',
  });
  const tests = graph.nodes.filter(({ kind }) => kind === 'Test').map(({ id }) => id);
  expect(tests).toEqual(['spec/a_spec.rb::A.when new.goes', 'test/a_test.rb::ATest.test_go']);
  expect(graph.targets(tests[0])).toEqual(['spec/a_spec.rb::A.b', 'types.rb::A.go', 'types.rb::B.go']);
  expect(graph.targets(tests[1])).toEqual(['test/a_test.rb::ATest.setup', 'types.rb::A.go']);
});

test('a half-typed method leaves the others', async () => {
  const graph = await graphOf({ 'm.rb': 'class C\n def a; b; end\n def b; end\n def c\n  x = f(1,\n end\nend' });
  expect(graph.targets('m.rb::C.a')).toEqual(['m.rb::C.b']);
});
