import { EDGE_KINDS } from '../../graph/model.ts';
import { pageRank } from '../../graph/page-rank.ts';
import type { SqliteChanges } from './changes.ts';

/** Ranks by calls, on the stored numbers, so that no id is read. Recursion lends a function no weight. */
export function rankCalls(changes: SqliteChanges): void {
  changes.flush();
  const { connection } = changes;
  const [[sources, targets] = ['[]', '[]']] = connection.rows<[string, string]>(
    'SELECT json_group_array(source), json_group_array(target) FROM edges WHERE kind = ? AND source <> target',
    EDGE_KINDS.indexOf('CALLS'),
  );
  const values: number[] = [];
  pageRank(JSON.parse(sources), JSON.parse(targets)).forEach((rank, number) => {
    if (rank > 0) values.push(number, rank);
  });
  connection.run('DELETE FROM ranks');
  connection.insert('INSERT INTO ranks', 2, values);
}
