import { type Answer, answer, type Prepared, prepare } from '../../questions/answer.ts';
import { some } from '../../questions/format.ts';
import type { TeamRequest } from '../../questions/graph-option.ts';
import type { Context } from '../../questions/question.ts';
import { freeQuery } from '../../store/falkordb/free-query.ts';
import type { FalkorReader } from '../../store/falkordb/reader.ts';
import type { Parameters } from '../../store/falkordb/values.ts';
import { type Clone, cloneAround } from './clone.ts';
import { teamGraph } from './connect.ts';
import { named, pick } from './pick.ts';

const MOST_OTHERS = 8;

/** Answers from a team's graph. It needs no clone. */
export async function askTeam({ graph, repo, request }: TeamRequest): Promise<Answer> {
  const prepared = await prepare(request);
  const team = teamGraph(graph);
  if (prepared.question.name === 'cypher') {
    const cypher: Context['cypher'] = (query, parameters, limits) =>
      freeQuery(team.client, query, parameters as Parameters, limits);
    return answer(prepared, { cypher } as Context);
  }
  const clone = cloneAround(request.folder);
  const work = (readers: readonly FalkorReader[]): Promise<Answer> => answerFrom(readers, prepared, repo, clone);
  return prepared.question.writes ? work(await team.current()) : team.snapshot(work);
}

async function answerFrom(
  readers: readonly FalkorReader[],
  prepared: Prepared,
  repo: string | undefined,
  clone: Clone | undefined,
): Promise<Answer> {
  const own = clone?.among(readers);
  const { reader, others } =
    repo === undefined ? await pick(readers, prepared, own) : { reader: named(readers, repo), others: [] };
  const answered = await answer(prepared, {
    graph: reader,
    source: (path) => reader.source(path),
    coverage: (work) => work(reader.coverage),
    ...(reader === own && clone?.contextFor(reader)),
  });
  if (readers.length === 1 || repo !== undefined) return answered;
  const { name } = reader.pushed;
  const text = [
    ...(reader === own ? [] : [`In ${name}:`]),
    answered.text,
    ...(others.length > 0 ? [`… also in ${some(others, MOST_OTHERS)}; name one with repo`] : []),
  ];
  return { ...answered, text: text.join('\n'), data: { ...answered.data, repo: name, otherRepos: others } };
}
