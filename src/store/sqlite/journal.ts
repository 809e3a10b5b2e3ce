// What has changed in a graph since a mark was set. Triggers keep each row as it was before its first write, so that one
// which is removed and written again as it was does not count. A graph that was never marked has none, and pays nothing.
import { EDGE_KINDS, type EdgeKind, NODE_KINDS, type NodeKind } from '../../graph/model.ts';
import { type Connection, failedAs } from '../database.ts';

interface Watched {
  table: string;
  key: string[];
  /** None where any write is a change. */
  values: string[];
}

const NODES: Watched = {
  table: 'nodes',
  key: ['n'],
  values: ['kind', 'name', 'qualname', 'file', 'line', 'endLine', 'role', 'time', 'props', 'signature', 'doc'],
};
const EDGES: Watched = { table: 'edges', key: ['source', 'kind', 'target'], values: ['confidence', 'lines', 'props'] };
const POSTINGS: Watched = { table: 'text_postings', key: ['key'], values: [] };

const of = (row: string, columns: readonly string[]): string => columns.map((column) => `${row}.${column}`).join();

/** `held` is null for a row that was not there. */
function schemaOf({ table, key, values }: Watched): string {
  const columns = [...key, 'held', ...values];
  // Not `OR IGNORE`, which the `OR REPLACE` of the statement that fires the trigger would override.
  const keep = (row: string): string => `INSERT INTO journal_${table}
    SELECT ${of(row, key)}, ${of('x', [key[0] as string, ...values])}
    FROM (SELECT 1) LEFT JOIN ${table} x ON (${of('x', key)}) = (${of(row, key)})
    WHERE NOT EXISTS (SELECT 1 FROM journal_${table} j WHERE (${of('j', key)}) = (${of(row, key)}));`;
  const events = { INSERT: keep('new'), DELETE: keep('old'), UPDATE: keep('old') + keep('new') };
  const triggers = Object.entries(events).map(
    ([event, body]) =>
      `CREATE TRIGGER IF NOT EXISTS journal_${table}_${event} BEFORE ${event} ON ${table} BEGIN ${body} END;`,
  );
  return `CREATE TABLE IF NOT EXISTS journal_${table} (
      ${columns.map((column) => (key.includes(column) ? `${column} INTEGER` : column))}, PRIMARY KEY (${key})
    ) WITHOUT ROWID;
    DELETE FROM journal_${table}; ${triggers.join('')}`;
}

/** `j` is the row as it was, and `x` as it is. */
function changedRows({ table, key, values }: Watched): string {
  return `journal_${table} j LEFT JOIN ${table} x ON (${of('x', key)}) = (${of('j', key)})
    WHERE (j.held, ${of('j', values)}) IS NOT (x.${key[0]}, ${of('x', values)})`;
}

const idOf = (number: string): string => `(SELECT id FROM ids WHERE n = ${number})`;

export interface NodeState {
  kind: NodeKind;
  name: string;
  path: string | null;
  role: string | null;
  /** As JSON. */
  props: string | null;
}

export interface NodeChange {
  id: string;
  before?: NodeState;
  after?: NodeState;
}

export interface EdgeChange {
  kind: EdgeKind;
  from: string;
  to: string;
  /** Only its lines or properties differ. */
  isSlight: boolean;
}

export class Journal {
  constructor(private readonly connection: Connection) {}

  /** Undefined if none was set, or the graph has been built anew. */
  mark(): string | undefined {
    const isKept = this.connection.value(`SELECT 1 FROM sqlite_schema WHERE name = 'journal_mark'`);
    return isKept ? this.connection.value<string>('SELECT mark FROM journal_mark') : undefined;
  }

  /** Marks the state that this connection's snapshot sees, and ends the snapshot. After another's write the old mark stays. */
  restart(mark: string): void {
    try {
      this.connection.exec(`${[NODES, EDGES, POSTINGS].map(schemaOf).join('')}
        CREATE TABLE IF NOT EXISTS journal_mark (mark TEXT NOT NULL); DELETE FROM journal_mark`);
      this.connection.run('INSERT INTO journal_mark VALUES (?)', mark);
      this.connection.exec('COMMIT');
    } catch (error) {
      if (!failedAs('busy', error)) throw error;
    }
  }

  nodes(): NodeChange[] {
    const state = (row: string): string =>
      `${row}.kind, ${row}.name, ${idOf(`${row}.file`)}, ${row}.role, ${row}.props`;
    type State = [kind: number | null, name: string, path: string | null, role: string | null, props: string | null];
    const toState = ([kind, name, path, role, props]: State): NodeState | undefined =>
      kind === null ? undefined : { kind: NODE_KINDS[kind] as NodeKind, name, path, role, props };
    return this.connection
      .rows<[string, ...State, ...State]>(
        `SELECT ${idOf('j.n')}, ${state('j')}, ${state('x')} FROM ${changedRows(NODES)}`,
      )
      .map(([id, ...both]) => ({
        id,
        before: toState(both.slice(0, 5) as State),
        after: toState(both.slice(5) as State),
      }));
  }

  edges(): EdgeChange[] {
    const sql = `SELECT j.kind, ${idOf('j.source')}, ${idOf('j.target')}, (j.held, j.confidence) IS (x.source, x.confidence)
      FROM ${changedRows(EDGES)}`;
    return this.connection
      .rows<[number, string, string, number]>(sql)
      .map(([kind, from, to, isSlight]) => ({ kind: EDGE_KINDS[kind] as EdgeKind, from, to, isSlight: !!isSlight }));
  }

  /** The keys of the text index's rows that were written. */
  postings(): number[] {
    return this.connection.rows<[number]>('SELECT key FROM journal_text_postings').flat();
  }
}
