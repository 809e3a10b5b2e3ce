// The patterns of a `match` statement.
import { UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { elementOf } from './protocols.ts';
import type { Source } from './source.ts';
import { assignToName } from './targets.ts';

/** Binds the names in a pattern, narrows the subject, and gives what the subject is if the pattern matches. */
export function lowerPattern(source: Source, pattern: SyntaxNode | undefined, subject: Expr): Expr {
  const matched = matchPattern(source, pattern, subject);
  if (matched !== subject) source.b.narrow(subject, matched);
  return matched;
}

function matchPattern(source: Source, pattern: SyntaxNode | undefined, subject: Expr): Expr {
  const { b } = source;
  const [first, ...rest] = pattern?.children ?? [];
  if (!pattern || !first) return subject;
  switch (pattern.type) {
    case 'case_pattern':
      return matchPattern(source, first, subject);
    case 'union_pattern':
      return b.union(pattern.children.map((option) => matchPattern(source, option, subject)));
    case 'as_pattern': {
      const matched = matchPattern(source, first, subject);
      if (rest[0]) assignToName(source, rest[0].text, matched);
      return matched;
    }
    case 'class_pattern': {
      const instance = b.type(named(source, first));
      for (const part of rest) {
        const [key, inner] = part.child('keyword_pattern')?.children ?? [];
        matchPattern(source, key ? inner : part, key ? b.member(instance, key.text) : UNKNOWN);
      }
      return instance;
    }
    case 'dotted_name':
      if (rest.length > 0) named(source, pattern);
      else assignToName(source, first.text, subject);
      return subject;
    case 'splat_pattern':
      assignToName(source, first.text, UNKNOWN);
      return subject;
    default: {
      const each = pattern.type === 'dict_pattern' ? UNKNOWN : elementOf(b, subject);
      for (const part of pattern.children) matchPattern(source, part, each);
      return subject;
    }
  }
}

function named({ b }: Source, dotted: SyntaxNode): Expr {
  const [first = '', ...members] = dotted.children.map((part) => part.text);
  return b.used(
    members.reduce((object, member) => b.member(object, member), b.name(first)),
    dotted.line,
  );
}
