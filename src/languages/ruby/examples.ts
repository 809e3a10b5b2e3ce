// Tests that are written as blocks: RSpec, Minitest's specs, Shoulda, and Rails's `test "..." do`.
import { UNKNOWN } from '../expressions.ts';
import type { DeclarationIndex, Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { declareMethod } from './definitions.ts';
import { isTestFile } from './semantics.ts';
import { literalName, type Owner, type Source } from './source.ts';

const SUITE = /^[fx]?(describe|context|feature)$|^shared_(examples|examples_for|context)$/;
const EXAMPLE = /^[fx]?(it|specify|example|scenario)$|^(test|should)$/;
const HOOK = /^(before|after|around|setup|teardown)$/;
const HELPER = /^(let|subject)!?$/;

/** Lowers the block of a call that defines tests, and says whether this was one. */
export function lowerExamples(source: Source, name: string, call: SyntaxNode): boolean {
  const { b, place } = source;
  const body = call.field('block')?.field('body');
  if (!body || place.method || !isTestFile(source.path)) return false;
  if (SUITE.test(name)) lowerSuite(source, call, body);
  else if (!place.owner || !place.isStatic) return false;
  else if (EXAMPLE.test(name)) {
    const index = declareTitled(source, call, false);
    b.onBehalfOf(index, () => {
      for (const hook of ['setup', 'teardown']) b.implied(b.call(source.ownMethod(hook)), call.line);
    });
    lowerOnInstance(source, index, body);
  } else if (HOOK.test(name)) lowerOnInstance(source, b.declare({ kind: 'function', name: '' }), body);
  else if (HELPER.test(name)) {
    const given = literalName(call.field('arguments')?.firstChild);
    const index = declareMethod(source, call, given ?? 'subject', UNKNOWN);
    if (given && name.startsWith('subject')) source.addMethod('subject', b.ref(index), false);
    lowerOnInstance(source, index, body);
  } else return false;
  return true;
}

function lowerOnInstance(source: Source, index: DeclarationIndex, body: SyntaxNode): void {
  const { b } = source;
  const inner = { isStatic: false, locals: new Set(source.place.locals) };
  b.declaration(index).inferred = source.at(inner, () => b.inside(index, () => source.lower(body)));
}

/** What a suite's hooks refer to counts for the suite, and all that is in it uses the suite. */
function declareTitled(source: Source, call: SyntaxNode, isSuite: boolean): DeclarationIndex {
  const { b, place } = source;
  const first = call.field('arguments')?.firstChild;
  const title = literalName(first) ?? first?.text.replace(/^["']|["']$/g, '') ?? '';
  const name = title.replace(/\s+/g, ' ').trim().slice(0, 200) || '(untitled)';
  const props = { titles: [...(place.suite?.titles ?? []), title], member: false, ...(isSuite && { suite: true }) };
  const kind = isSuite ? 'Function' : 'Test';
  const index = b.declare({ kind: 'function', name }, { kind, line: call.line, endLine: call.endLine, props });
  b.onBehalfOf(index, () => {
    if (place.suite) b.used(b.ref(place.suite.index), call.line);
    source.lower(call.field('arguments'));
  });
  if (isSuite) source.place = { ...place, suite: { index, titles: props.titles } };
  return index;
}

/** A suite is a subclass of the one around it. */
function lowerSuite(source: Source, call: SyntaxNode, block: SyntaxNode): void {
  const { b } = source;
  const outer = source.place.owner;
  const body = b.declare({ kind: 'class', name: '', bases: outer ? [b.type(outer.named)] : [] });
  const owner: Owner = {
    body,
    named: b.ref(body),
    qualname: '',
    isModule: false,
    variables: new Map(),
    holdsTests: true,
  };
  source.at({ locals: new Set(source.place.locals) }, () => {
    const index = declareTitled(source, call, true);
    const subject = call.field('arguments')?.firstChild;
    const described =
      subject?.type === 'constant' || subject?.type === 'scope_resolution' ? source.constant(subject.text) : undefined;
    source.at({ owner, isStatic: true }, () => {
      b.onBehalfOf(index, () => b.inside(body, () => source.lower(block)));
      if (described === undefined) return;
      const gives = (name: string, inferred: Expr): void =>
        source.addMethod(name, b.ref(b.declare({ kind: 'function', name, inferred })), false);
      gives('described_class', described);
      if (b.declaration(body).members?.subject === undefined) gives('subject', b.type(described));
    });
  });
}
