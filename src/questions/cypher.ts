import * as z from 'zod/mini';
import type { QueryResult } from '../graph/ports.ts';
import { messageOf, UsageError, UserError } from '../platform/errors.ts';
import { count, described, limit, text } from './fields.ts';
import { fitting, oneLine } from './format.ts';
import { defineQuestion } from './question.ts';

const SCHEMA = `Nodes have id, name and repo. Symbols also have qualname, file, line and signature.
(:File {path})-[:DEFINES]->(:Function {tests} | :Class | :Type | :Variable | :Route | :Test {breadth})
(:File)-[:IMPORTS]->(:File), (:File)-[:CO_CHANGED {commits, weight}]-(:File), (:Test)-[:COVERS {source}]->(:Function)
symbol -[:CALLS|USES|EXTENDS|OVERRIDES|HANDLES|REQUESTS]-> symbol; MAY_CALL is a call that is guessed by name
(:File)-[:BELONGS_TO]->(:Module)-[:DEPENDS_ON]->(:Module)-[:OWNED_BY]->(:Person), (:File)-[:IMPLEMENTS]->(:Feature)
(:Person)-[:AUTHORED]->(:Commit {time, signature})-[:TOUCHED]->(:File), (:Commit)-[:REVERTS]->(:Commit)
(:Commit)-[:PART_OF]->(:PullRequest)-[:CLOSES]->(:Issue), (:Person)-[:REVIEWED|MERGED]->(:PullRequest)
(:Person)-[:TOUCHES]->(:File), (:Person)-[:REVIEWED_FOR]->(:Person), (:Note {text, cites})`;

const TOKENS_A_ROW = 60;
const LEAST_TOKENS = 2000;
const LONGEST_CELL = 500;

export const cypher = defineQuestion({
  name: 'cypher',
  summary: "Read-only Cypher on the team's FalkorDB graph, as a last resort",
  example: `"MATCH (f:Function) WHERE f.tests = 0 RETURN f.id"`,
  details: SCHEMA,
  subject: 'query',
  input: z.object({
    query: text('Cypher'),
    params: z.optional(described(z.string(), 'Values for each $name, as a JSON object')),
    limit: limit(100),
    seconds: count('Time limit', 10, 60),
  }),

  async ask(input, context): Promise<QueryResult> {
    if (!context.cypher) throw new UserError("cypher needs a team's graph: see `codelore help team`");
    const limits = { rows: input.limit, seconds: input.seconds };
    return context.cypher(input.query, parametersIn(input.params), limits).catch((error) => {
      throw messageOf(error).startsWith('FalkorDB:') ? new UserError(`${messageOf(error)}\n${SCHEMA}`) : error;
    });
  },

  render({ columns, rows, more }, input) {
    // A label or edge that does not exist is no error to the server.
    if (rows.length === 0) return `No rows.\n${SCHEMA}`;
    const cell = (value: unknown): string =>
      oneLine(typeof value === 'string' ? value : JSON.stringify(value), LONGEST_CELL);
    const lines = [columns, ...rows].map((row) => row.map(cell).join('\t'));
    const shown = fitting(lines, Math.max(TOKENS_A_ROW * input.limit, LEAST_TOKENS));
    return [...shown, ...(more || shown.length < lines.length ? ['… more rows; raise limit'] : [])].join('\n');
  },
});

function parametersIn(json = '{}'): Record<string, unknown> {
  try {
    return z.parse(z.record(z.string(), z.unknown()), JSON.parse(json));
  } catch {
    throw new UsageError('params must be a JSON object, as in {"name": "sign"}.');
  }
}
