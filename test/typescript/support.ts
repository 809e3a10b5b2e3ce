import { graphOf } from '../support/graph.ts';

/** The ids that `from` calls in a project, without the path where that is the caller's own. */
export async function callsOf(files, from, kind = 'CALLS') {
  const path = from.split('::')[0];
  return (await graphOf(files)).targets(from, kind).map((id) => id.replace(`${path}::`, ''));
}
