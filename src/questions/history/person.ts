import type { GraphNode } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { UserError } from '../../platform/errors.ts';
import { didYouMean } from '../../platform/spelling.ts';
import { oneLine, some } from '../format.ts';
import { everybody, listIn, numberIn, summaryOf } from './past.ts';

const plain = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{M}|^@/gu, '')
    .toLowerCase();

/** The people with this id, login, email or name, or else with it as words of their name. The busiest come first. */
export async function findPeople(graph: GraphReader, text: string): Promise<GraphNode[]> {
  const wanted = plain(text);
  const people = await everybody(graph, await summaryOf(graph));
  const tests: ((person: GraphNode) => boolean)[] = [
    (person) =>
      person.id === text ||
      plain(String(person.props?.login ?? '')) === wanted ||
      listIn(person, 'emails').includes(wanted),
    (person) => listIn(person, 'names').some((name) => plain(name) === wanted),
    (person) => listIn(person, 'emails').some((email) => email.startsWith(`${wanted}@`)),
    (person) => listIn(person, 'names').some((name) => ` ${plain(name)} `.includes(` ${wanted} `)),
  ];
  for (const test of tests) {
    const found = people.filter(test);
    if (found.length > 0) return found.sort((a, b) => numberIn(b, 'commits') - numberIn(a, 'commits'));
  }
  return [];
}

export async function resolvePerson(graph: GraphReader, text: string): Promise<GraphNode> {
  const found = await findPeople(graph, text);
  if (found.length === 1) return found[0] as GraphNode;
  const asked = oneLine(text, 80);
  if (found.length > 1) {
    throw new UserError(
      `"${asked}" could be ${some(
        found.map(({ name, id }) => `${name} (${id})`),
        5,
      )}. Give one of the ids.`,
    );
  }
  const names = (await everybody(graph, await summaryOf(graph))).map(({ name }) => name);
  throw new UserError(`Nobody called "${asked}" is in the history.${didYouMean(asked, names)}`);
}
