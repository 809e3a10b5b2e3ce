// Server-side templates call the project's functions, but are not read as code. Where they spell a name is said instead.
import { familyOf } from '../../graph/layout.ts';
import type { GraphNode } from '../../graph/model.ts';
import { plural, some } from '../format.ts';
import type { Context } from '../question.ts';
import { isWithin } from '../subject.ts';

interface Templates {
  extensions: string[];
  /** What a template evaluates, within one line. */
  code: RegExp;
}

const BRACES = /\{[{%](?:(?![}%]\}).)*/g;
const BY_FAMILY: Readonly<Record<string, Templates>> = {
  '.py': { extensions: ['.html', '.jinja', '.j2'], code: BRACES },
  '.php': { extensions: ['.twig'], code: BRACES },
  '.rb': { extensions: ['.erb'], code: /<%(?:(?!%>).)*/g },
  '.cs': { extensions: ['.cshtml', '.razor'], code: /@[^<]*/g },
};
const MOST_READ = 1000;
const MOST_SHOWN = 4;

/** The lines of templates, as `path:line`, whose code has a function's name. */
export async function templateMentions(
  { graph, source }: Context,
  { kind, name, path }: GraphNode,
  folder: string | undefined,
): Promise<string[]> {
  const templates = kind === 'Function' ? BY_FAMILY[familyOf(path)] : undefined;
  if (!templates) return [];
  const found = await Promise.all(
    templates.extensions.map((namePart) => graph.find({ kinds: ['File'], namePart, limit: MOST_READ })),
  );
  const spellsIt = (code: string): boolean => code.match(/\w+(?:[?!](?![\w=.]))?/g)?.includes(name) === true;
  const places: string[] = [];
  for (const file of new Set(found.flat().map(({ id }) => id))) {
    const text = isWithin(file, folder) ? await source(file) : undefined;
    if (!text?.includes(name)) continue;
    for (const [at, line] of text.split('\n').entries())
      if (line.match(templates.code)?.some(spellsIt)) places.push(`${file}:${at + 1}`);
  }
  return places;
}

export function templateRows(places: readonly string[]): string[] {
  if (places.length === 0) return [];
  return [
    `Templates, which are not read as code, have this name on ${plural(places.length, 'line')}: ${some(places, MOST_SHOWN)}`,
  ];
}
