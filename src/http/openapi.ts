import * as z from 'zod/mini';
import { version } from '../../package.json';
import { EDGE_KINDS, NODE_KINDS } from '../graph/model.ts';
import type { Question } from '../questions/question.ts';
import { loadQuestions } from '../questions/registry.ts';

const string = { type: 'string' };
const integer = { type: 'integer' };
const listOf = (items: object): object => ({ type: 'array', items });
const named = (name: string): object => ({ $ref: `#/components/schemas/${name}` });
const json = (schema: object): object => ({ content: { 'application/json': { schema } } });
const record = (properties: object): object => ({ type: 'object', properties, required: Object.keys(properties) });

const SCHEMAS = {
  Node: record({
    id: string,
    kind: { enum: NODE_KINDS },
    name: string,
    qualname: string,
    path: string,
    line: integer,
    endLine: integer,
  }),
  Edge: record({ kind: { enum: EDGE_KINDS }, from: string, to: string }),
  Answer: record({ text: string, evidence: record({ nodes: listOf(named('Node')), edges: listOf(named('Edge')) }) }),
  Project: record({ id: string, kind: { enum: ['project', 'brain', 'team'] }, name: string, folder: string }),
  Error: record({ error: string }),
};

const PROJECT = { name: 'project', in: 'query', description: 'An id from /api/projects', schema: string };

function responses(status: number, description: string, content: object): object {
  return { [status]: { description, ...content }, default: { description: 'A failure', ...json(named('Error')) } };
}

function pathOf({ name, summary, input, writes }: Question): object {
  const { $schema: _, ...schema } = z.toJSONSchema(input, { io: 'input' });
  const shared = { summary, responses: responses(200, "With the question's own data", json(named('Answer'))) };
  const parameters = Object.entries(schema.properties ?? {}).map(([field, type]) => ({
    name: field,
    in: 'query',
    required: schema.required?.includes(field) ?? false,
    schema: type,
  }));
  return {
    parameters: [PROJECT],
    post: { ...shared, operationId: name, requestBody: json(schema) },
    ...(!writes && { get: { ...shared, operationId: `get_${name}`, parameters } }),
  };
}

const OTHER_PATHS = {
  '/api/projects': {
    get: {
      operationId: 'list_projects',
      summary: 'The projects and brains, and the brains that are being built',
      responses: responses(
        200,
        'The first is the default',
        json(record({ projects: listOf(named('Project')), builds: listOf(record({ owner: string, state: string })) })),
      ),
    },
  },
  '/api/brains': {
    post: {
      operationId: 'build_brain',
      summary: "Start to build or update an organisation's brain",
      requestBody: json(record({ owner: string })),
      responses: responses(202, '/api/projects shows its progress', {}),
    },
  },
  '/api/changes': {
    get: {
      operationId: 'follow_changes',
      summary: "A line with the graph's version now, and another whenever it changes",
      parameters: [PROJECT],
      responses: responses(200, 'Lines of JSON', { content: { 'application/x-ndjson': {} } }),
    },
  },
};

export async function openApiDocument(): Promise<object> {
  const questions = (await loadQuestions()).map((question) => [`/api/questions/${question.name}`, pathOf(question)]);
  return {
    openapi: '3.1.0',
    info: { title: 'Codelore', version },
    security: [{ token: [] }],
    paths: { ...Object.fromEntries(questions), ...OTHER_PATHS },
    components: { schemas: SCHEMAS, securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
  };
}
