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

const EVIDENCE = record({ nodes: listOf(named('Node')), edges: listOf(named('Edge')) });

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
  Answer: record({ text: string, evidence: EVIDENCE }),
  Project: record({ id: string, kind: { enum: ['project', 'brain', 'team'] }, name: string, folder: string }),
  ChatSummary: record({ id: string, title: string, time: integer }),
  Turn: record({
    id: string,
    asked: string,
    answer: string,
    steps: listOf(record({ question: string, input: { type: 'object' } })),
    evidence: EVIDENCE,
    remembered: listOf(record({ id: string, text: string, time: integer, stale: { type: 'boolean' } })),
    tokens: integer,
  }),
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

const CHAT_PATHS = {
  '/api/chat': {
    parameters: [PROJECT],
    get: {
      operationId: 'chat_status',
      summary: "Today's tokens and their cap, and the `model` if one is in use",
      responses: responses(200, 'Never a key', json(record({ tokensToday: integer, dailyTokens: integer }))),
    },
    post: {
      operationId: 'chat',
      summary: 'Ask in plain words, in a new chat unless one is named. Hanging up stops the answer',
      requestBody: json({ ...record({ text: string, chatId: string }), required: ['text'] }),
      responses: responses(
        200,
        'Lines of JSON by `type`: `start`, any of `remembered`, `step` and `text`, and `end`, whose `turn` may have an `error`',
        { content: { 'application/x-ndjson': {} } },
      ),
    },
  },
  '/api/chats': {
    parameters: [PROJECT],
    get: {
      operationId: 'list_chats',
      summary: 'The chats about a graph',
      responses: responses(200, 'The latest first', json(record({ chats: listOf(named('ChatSummary')) }))),
    },
  },
  '/api/chats/{id}': {
    parameters: [PROJECT, { name: 'id', in: 'path', required: true, schema: string }],
    get: {
      operationId: 'get_chat',
      summary: 'One chat',
      responses: responses(
        200,
        'With its turns',
        json({ allOf: [named('ChatSummary'), record({ turns: listOf(named('Turn')) })] }),
      ),
    },
    patch: {
      operationId: 'rename_chat',
      summary: 'Rename a chat',
      requestBody: json(record({ title: string })),
      responses: responses(200, 'Renamed', json(named('ChatSummary'))),
    },
    delete: {
      operationId: 'delete_chat',
      summary: 'Delete a chat, and forget its answers',
      responses: responses(200, 'Deleted', {}),
    },
  },
};

export async function openApiDocument(): Promise<object> {
  const questions = (await loadQuestions()).map((question) => [`/api/questions/${question.name}`, pathOf(question)]);
  return {
    openapi: '3.1.0',
    info: { title: 'Codelore', version },
    security: [{ token: [] }],
    paths: { ...Object.fromEntries(questions), ...OTHER_PATHS, ...CHAT_PATHS },
    components: { schemas: SCHEMAS, securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
  };
}
