import { UserError } from '../../platform/errors.ts';
import { type Answer, answer, type Prepared, prepare } from '../../questions/answer.ts';
import { some } from '../../questions/format.ts';
import type { TeamRequest } from '../../questions/graph-option.ts';
import type { Context } from '../../questions/question.ts';
import { AwayError, ServerError } from '../../store/falkordb/client.ts';
import { freeQuery } from '../../store/falkordb/free-query.ts';
import type { Repositories, TeamGraph } from '../../store/falkordb/team-graph.ts';
import type { Parameters } from '../../store/falkordb/values.ts';
import { withUsers } from './across.ts';
import { cloneAround } from './clone.ts';
import { teamGraph } from './connect.ts';
import { NotesCopy } from './notes.ts';
import { keepForLater, type Waiting, waitingNotes } from './outbox.ts';
import { pick } from './pick.ts';

const MOST_OTHERS = 8;

/** The questions that follow a library's code into the repositories that import it. */
const CROSSING = new Set(['callers', 'impact']);

/** The questions that lose most without source text. */
const READING = new Set(['explore', 'node', 'untested', 'tests']);

/** The questions that read a clone's changes. */
const DIFFING = new Set(['tests', 'review']);

/** `guest` names a client of this machine's server, who gets nothing of the machine itself. */
type Asker = Pick<Waiting, 'repo' | 'guest'>;

/** Answers from a team's graph. It needs no clone. */
export async function askTeam({ graph, repo, request }: TeamRequest, guest?: string): Promise<Answer> {
  const prepared = await prepare(request);
  const team = teamGraph(graph);
  const { name, writes } = prepared.question;
  if (name === 'cypher') {
    const cypher: Context['cypher'] = (query, parameters, limits) =>
      freeQuery(team.client, query, parameters as Parameters, limits);
    return answer(prepared, { cypher } as Context);
  }
  try {
    await sendWaiting(team);
    const work = (all: Repositories): Promise<Answer> => answerFrom(all, prepared, { repo, guest });
    return await (writes ? work(await team.current()) : team.snapshot(work));
  } catch (error) {
    if (name !== 'remember' || !(error instanceof ServerError)) throw error;
    keepForLater(team.client, { input: prepared.input as Waiting['input'], folder: request.folder, repo, guest });
    const text = keptHere(error.message);
    if (!(error instanceof AwayError)) throw new UserError(text);
    return { text, data: { waiting: true }, evidence: { nodes: [], edges: [] } };
  }
}

const keptHere = (cause: string): string => `This is kept on this machine and will be sent later: ${cause}`;

async function answerFrom(all: Repositories, asked: Prepared, { repo, guest }: Asker): Promise<Answer> {
  const clone = guest === undefined ? cloneAround(asked.request.folder) : undefined;
  const own = clone?.among(all.readers);
  const { reader, others, prepared, isGuess } = await pick(all, asked, repo, own);
  const { name, commit, hasSource } = reader.pushed;
  const notes = NotesCopy.of(reader.client, name, guest !== undefined);
  await notes.catchUp(all.listed.find((each) => each.name === name)?.notes ?? '');
  const answered = await answer(prepared, {
    graph: reader.graph,
    source: (path) => reader.source(path),
    coverage: (work) => work(reader.coverage),
    notes: notes.store,
    asker: async () => guest ?? clone?.userName(),
    ...(CROSSING.has(prepared.question.name) && all.hasUsers(name) && withUsers(reader, all)),
    ...(reader === own && clone?.contextFor(reader, DIFFING.has(prepared.question.name))),
  });
  const refusal = prepared.question.writes ? await notes.send() : undefined;
  const text = [
    ...(isGuess && reader !== own ? [`In ${name}:`] : []),
    answered.text,
    ...(others.length > 0 ? [`… also in ${some(others, MOST_OTHERS)}; name one with repo`] : []),
    ...(commit && !hasSource && READING.has(prepared.question.name)
      ? ['No code was read: it was pushed without --source.']
      : []),
    ...(refusal ? [keptHere(refusal)] : []),
  ];
  const data = {
    ...answered.data,
    ...(isGuess && { repo: name, otherRepos: others }),
    ...(refusal && { waiting: true }),
  };
  return { ...answered, text: text.join('\n'), data };
}

const sending = new Map<TeamGraph, Promise<void>>();

/** Stores the notes that were written while the server was away. `repo` takes those that fit no repository. */
export function sendWaiting(team: TeamGraph, repo?: string): Promise<void> {
  const work = sending.get(team) ?? replay(team, repo).finally(() => sending.delete(team));
  sending.set(team, work);
  return work;
}

async function replay(team: TeamGraph, fallback: string | undefined): Promise<void> {
  for (const { waiting, remove } of waitingNotes(team.client)) {
    const { input, folder, repo, guest } = waiting;
    const all = await team.current();
    const remember = async (given: object, into: string | undefined): Promise<unknown> =>
      answerFrom(all, await prepare({ question: 'remember', input: given, folder }), { repo: into, guest });
    // A citation that names nothing is kept as words, since its writer is no longer there to mend it.
    const about = [...(input.cites ?? []), ...(input.supersedes ? [input.supersedes] : [])];
    const plain = { text: about.length > 0 ? `${input.text}\nAbout: ${about.join(', ')}` : input.text };
    for (const [given, into] of [repo, fallback ?? repo].flatMap(
      (name) =>
        [
          [input, name],
          [plain, name],
        ] as const,
    )) {
      if (await succeeds(remember(given, into))) {
        remove();
        break;
      }
    }
  }
}

async function succeeds(work: Promise<unknown>): Promise<boolean> {
  try {
    await work;
    return true;
  } catch (error) {
    if (error instanceof ServerError || !(error instanceof UserError)) throw error;
    return false;
  }
}
