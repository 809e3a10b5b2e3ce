// Compares signatures as text, in any language, so it errs towards "changed".

interface Shape {
  parameters: string[];
  /** What follows the parameters: the result's type. */
  result: string;
}

/** Splits at the commas of the first round brackets after `name`. Go's receiver, before the name, is passed over. */
function shapeOf(signature: string, name: string): Shape | undefined {
  const text = signature.replace(/"[^"]*"|'[^']*'(?!\w)/g, '""').replace(/[=-]>/g, '→');
  const named = [`${name}(`, `${name}<`, `${name}[`, name].map((start) => text.indexOf(start)).find((at) => at >= 0);
  const open = text.indexOf('(', named ?? 0);
  if (open < 0) return undefined;
  const parameters = [''];
  let depth = 0;
  for (let at = open + 1; at < text.length; at++) {
    const character = text.charAt(at);
    if ('([{<'.includes(character)) depth++;
    if (')]}>'.includes(character) && --depth < 0) {
      return { parameters: parameters.filter(Boolean), result: text.slice(at + 1).replace(/[\s:{;→]/g, '') };
    }
    if (character === ',' && depth === 0) parameters.push('');
    // Within brackets, as in `Iterator<Item = T>`, the sign gives the parameter no default.
    else if (character === '=' && depth > 0) parameters[parameters.length - 1] += '≡';
    else if (character.trim()) parameters[parameters.length - 1] += character;
  }
  return undefined;
}

const isOptional = (parameter: string): boolean => /=|^\w+\?|^\*|\.\.\.|^\/$/.test(parameter);
const withoutDefault = (parameter: string): string => parameter.replace(/=.*|(?<=^\w+)\?/g, '');

/** A default may come or change, and a type may be stated where none was, with no call the worse for it. */
function stillTakes(before: string, after: string | undefined): boolean {
  if (after === undefined || (isOptional(before) && !isOptional(after))) return false;
  const [was, is] = [withoutDefault(before), withoutDefault(after)];
  return was === is || is.startsWith(`${was}:`) || was.startsWith(`${is}:`);
}

/** Whether every call that suited `before` also suits `after`. */
export function acceptsOldCalls(name: string, before: string, after: string): boolean {
  if (before === after) return true;
  const [was, is] = [shapeOf(before, name), shapeOf(after, name)];
  if (!was || !is || /\basync\b/.test(before) !== /\basync\b/.test(after)) return false;
  // `**options` and the like stay last when a parameter is added before them.
  const kept = was.parameters.filter((parameter) => !(parameter.startsWith('**') && is.parameters.includes(parameter)));
  return (
    kept.every((parameter, at) => stillTakes(parameter, is.parameters[at])) &&
    is.parameters.slice(kept.length).every(isOptional) &&
    (was.result === is.result || was.result === '' || is.result === '')
  );
}

/** Whether every call that suited `before` now has too few or too many arguments. */
export function takesOtherCount(name: string, before: string, after: string): boolean {
  const [was, is] = [shapeOf(before, name)?.parameters, shapeOf(after, name)?.parameters];
  if (!was || !is) return false;
  const fewest = (parameters: string[]): number => parameters.filter((parameter) => !isOptional(parameter)).length;
  const most = (parameters: string[]): number =>
    parameters.some((parameter) => /^\*+\w|\.\.\./.test(parameter)) ? Infinity : parameters.length;
  return fewest(is) > most(was) || most(is) < fewest(was);
}
