import { UsageError } from '../platform/errors.ts';
import { didYouMean } from '../platform/spelling.ts';
import type { Question } from './question.ts';

/** Every question, in the order that help shows them. Each is loaded on demand, because start-up time counts. */
const QUESTIONS: Record<string, () => Promise<Question>> = {
  // Finding code
  explore: async () => (await import('./locate/explore.ts')).explore,
  context: async () => (await import('./locate/context.ts')).context,
  search: async () => (await import('./locate/search.ts')).search,
  // How code connects
  node: async () => (await import('./code/node.ts')).node,
  callers: async () => (await import('./code/callers.ts')).callers,
  callees: async () => (await import('./code/callees.ts')).callees,
  impact: async () => (await import('./code/impact.ts')).impact,
  co_changes: async () => (await import('./code/co-changes.ts')).coChanges,
  load_bearing: async () => (await import('./code/load-bearing.ts')).loadBearing,
  // Tests
  tests: async () => (await import('./tests/tests.ts')).tests,
  untested: async () => (await import('./tests/untested.ts')).untested,
  // Architecture
  overview: async () => (await import('./architecture/overview.ts')).overview,
  feature: async () => (await import('./architecture/feature.ts')).feature,
  clusters: async () => (await import('./architecture/clusters.ts')).clusters,
  // History and people
  who_knows: async () => (await import('./history/who-knows.ts')).whoKnows,
  owners: async () => (await import('./history/owners.ts')).owners,
  decision_trail: async () => (await import('./history/decision-trail.ts')).decisionTrail,
  reverts: async () => (await import('./history/reverts.ts')).reverts,
  recent: async () => (await import('./history/recent.ts')).recent,
  find_path: async () => (await import('./history/find-path.ts')).findPath,
  top_reviewers: async () => (await import('./history/top-reviewers.ts')).topReviewers,
  teams: async () => (await import('./history/teams.ts')).teams,
  bus_factor: async () => (await import('./history/bus-factor.ts')).busFactor,
  impact_of_leaving: async () => (await import('./history/impact-of-leaving.ts')).impactOfLeaving,
  // Memory
  remember: async () => (await import('./memory/remember.ts')).remember,
  recall: async () => (await import('./memory/recall.ts')).recall,
  forget: async () => (await import('./memory/forget.ts')).forget,
  // Acting
  review: async () => (await import('./acting/review.ts')).review,
  triage: async () => (await import('./acting/triage.ts')).triage,
  // A team's graph
  cypher: async () => (await import('./cypher.ts')).cypher,
};

/** Asked like the others, but only of use to the web page and the chat, and so listed nowhere. */
const FOR_THE_PAGE = new Map<string, () => Promise<Question>>([
  ['map', async () => (await import('./explorer/map.ts')).map],
  ['people', async () => (await import('./explorer/people.ts')).people],
  ['suggest', async () => (await import('./explorer/suggest.ts')).suggest],
  ['version', async () => (await import('./explorer/version.ts')).version],
  ['meaning', async () => (await import('./chat/meaning.ts')).meaning],
  ['routes', async () => (await import('./chat/routes.ts')).routes],
  ['suggestions', async () => (await import('./chat/suggestions.ts')).suggestions],
  ['related_episodes', async () => (await import('./chat/episodes.ts')).relatedEpisodes],
  ['keep_episode', async () => (await import('./chat/episodes.ts')).keepEpisode],
  ['forget_episodes', async () => (await import('./chat/episodes.ts')).forgetEpisodes],
]);

/** What MCP lists by default. The rest are reached through its `more` tool. */
export const STARRED: ReadonlySet<string> = new Set([
  'explore',
  'context',
  'search',
  'node',
  'callers',
  'callees',
  'impact',
  'tests',
  'who_knows',
  'decision_trail',
  'remember',
  'recall',
  'forget',
]);

export function questionNames(): string[] {
  return Object.keys(QUESTIONS);
}

/** The CLI's spelling of a question's name. */
export function commandName(question: string): string {
  return question.replaceAll('_', '-');
}

/** The registered name, given either spelling. */
export function registeredName(name: string): string | undefined {
  const spelled = name.replaceAll('-', '_');
  return Object.hasOwn(QUESTIONS, spelled) ? spelled : undefined;
}

export async function loadQuestion(name: string): Promise<Question> {
  const load = QUESTIONS[registeredName(name) ?? ''] ?? FOR_THE_PAGE.get(name);
  if (!load) throw new UsageError(`There is no question "${name}".${didYouMean(name, questionNames())}`);
  return load();
}

export function loadQuestions(): Promise<Question[]> {
  return Promise.all(questionNames().map(loadQuestion));
}
