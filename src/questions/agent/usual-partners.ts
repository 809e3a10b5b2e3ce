import type { GraphEdge } from '../../graph/model.ts';
import type { GraphReader } from '../../graph/ports.ts';
import type { Note } from './note.ts';

const MOST_PARTNERS = 2;
const FEWEST_COMMITS = 3;
const LEAST_CHANCE = 0.55;

const commitsOf = (edge: GraphEdge): number => Number(edge.props?.commits);
const weightOf = (edge: GraphEdge): number => Number(edge.props?.weight);
const totalOf = (edge: GraphEdge): number => Math.round(commitsOf(edge) / weightOf(edge));

/** As if two more commits had changed the file alone: three of three is not a certainty. */
const damped = (share: number, commits: number): number => (share * commits) / (commits + 2);

/** Habits change, so the latest ten commits count for as much as the whole history. */
const chanceOf = (edge: GraphEdge): number =>
  (damped(weightOf(edge), totalOf(edge)) + damped(Number(edge.props?.lately), Math.min(totalOf(edge), 10))) / 2;

/** The files that most commits to `path` also change, but for those in `edited`. */
export async function usualPartners(
  graph: GraphReader,
  path: string,
  edited: readonly string[],
): Promise<(Note & { path: string })[]> {
  return (await graph.edges([path], 'out', ['CO_CHANGED']))
    .filter((edge) => !edited.includes(edge.to) && commitsOf(edge) >= FEWEST_COMMITS && chanceOf(edge) >= LEAST_CHANCE)
    .sort((a, b) => chanceOf(b) - chanceOf(a))
    .slice(0, MOST_PARTNERS)
    .map((edge) => ({
      path: edge.to,
      key: `partner ${edge.to}`,
      text: `${edge.to} changed in ${commitsOf(edge)} of the ${totalOf(edge)} commits that changed ${path}.`,
    }));
}
