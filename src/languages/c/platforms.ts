// Which code is for another system than Linux, going by file names and by the conditions around it.
import type { SyntaxNode } from '../syntax/tree.ts';

const OTHERS =
  'win(32|64|dows)?|darwin|macos|osx|ios|[a-z]*bsd|aix|sun(os)?|solaris|os390|ibmi|haiku|hurd|qnx|cygwin|emscripten';
const OTHER_IN_PATH = new RegExp(`(^|[/_-])(${OTHERS}|kqueue)[/_.-]`, 'i');
const OTHER_MACRO = new RegExp(`^_*(${OTHERS}|apple|mach|mvs|pase|msc_ver|mingw32|dragonfly|android)_*$`, 'i');
const OUR_MACRO = /^__(linux|unix|GNUC|GLIBC)__$/;

export const isForOtherPlatform = (path: string): boolean => OTHER_IN_PATH.test(path);

/** Undefined where the build's own settings decide. */
function holds(condition: SyntaxNode | undefined): boolean | undefined {
  if (!condition) return undefined;
  if (condition.type === 'number_literal') return condition.text !== '0';
  if (condition.type === 'identifier')
    return OUR_MACRO.test(condition.text) || (OTHER_MACRO.test(condition.text) ? false : undefined);
  const [first, second] = condition.children.map(holds);
  const operator = condition.field('operator')?.type;
  if (operator === '!') return first === undefined ? undefined : !first;
  if (operator !== '&&' && operator !== '||') return operator ? undefined : first;
  const decisive = operator === '||';
  if (first === decisive || second === decisive) return decisive;
  return first === second ? first : undefined;
}

/** True within a branch of an `#if` that Linux does not take, and otherwise undefined, which leaves it to the file. */
export function isInOtherBuild(node: SyntaxNode): true | undefined {
  for (let inner = node, outer = node.parent; outer; inner = outer, outer = outer.parent) {
    if (!/^preproc_(el)?if/.test(outer.type)) continue;
    const value = holds(outer.field('condition') ?? outer.field('name'));
    const isTaken = (outer.child('#ifndef') !== undefined) === (inner.fieldName === 'alternative');
    if (value !== undefined && value !== isTaken) return true;
  }
  return undefined;
}
