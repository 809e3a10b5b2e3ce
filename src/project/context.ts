import type { GraphReader } from '../graph/ports.ts';
import { withSessions } from '../graph/sessions.ts';
import { readInside } from '../platform/files.ts';
import { lastingFolder } from '../platform/paths.ts';
import type { Context } from '../questions/question.ts';
import { notesIn } from '../store/lasting/notes.ts';
import { sessionsOf } from '../store/lasting/sessions.ts';
import { Ledger } from '../store/sqlite/ledger.ts';
import type { SqliteReader } from '../store/sqlite/reader.ts';

const LARGEST_TEXT = 8 * 2 ** 20;

async function sourceOf(root: string, graph: GraphReader, path: string): Promise<string | undefined> {
  const [file] = await graph.nodes([path]);
  if (file?.kind !== 'File') return undefined;
  const text = readInside(root, path, LARGEST_TEXT);
  // Config files hold passwords where code holds only their names.
  return text === undefined || file.props?.language ? text : (await import('../platform/redact.ts')).redact(text);
}

/** What a question may use of a work tree. */
export function contextOf(
  root: string,
  snapshot: SqliteReader,
  graph: GraphReader = snapshot,
): Omit<Context, 'evidence'> {
  const sessions = sessionsOf(root);
  const texts = new Map<string, Promise<string | undefined>>();
  return {
    root,
    graph: withSessions(graph, sessions),
    notes: notesIn(lastingFolder(root)),
    asker: async () => (await import('../platform/git.ts')).tryGitSync(root, ['config', 'user.name'])?.trim(),
    sessions: {
      async editedFor(query) {
        const tasks = sessions.tasks();
        return tasks.length > 0
          ? (await import('../questions/agent/past-tasks.ts')).editedFor(tasks, query)
          : new Map();
      },
    },
    commitsOfLines: async (...lines) => (await import('../ingest/git/lines.ts')).commitsOfLines(root, ...lines),
    formerCode: async (texts) =>
      (await import('../ingest/code/former.ts')).formerCode(new Ledger(snapshot.connection), texts),
    coverage: async (work) => (await import('../store/lasting/coverage.ts')).CoverageStore.reading(root, work),
    source(path) {
      const text = texts.get(path) ?? sourceOf(root, graph, path);
      texts.set(path, text);
      return text;
    },
  };
}
