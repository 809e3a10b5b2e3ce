import { tmpdir } from 'node:os';
import { afterAll, beforeAll } from 'vitest';
import { ask } from '../../src/live/ask.ts';
import { pushToTeam } from '../../src/project/team/push.ts';
import { redisServer, startFalkor } from './falkordb.mjs';
import { tinyProject } from './project.ts';
import { lacks } from './tools.ts';

export const lacksFalkor = lacks(redisServer);

/** A server for the tests of one `describe`, which `FALKORDB_URL` names meanwhile. */
export function falkorForSuite(options) {
  const server = {};
  beforeAll(async () => {
    Object.assign(server, await startFalkor(options));
    process.env.FALKORDB_URL = server.url;
  });
  afterAll(() => server.remove?.());
  return server;
}

export const SIGNER = {
  'pyproject.toml': '[project]\nname = "seal"\n',
  'src/seal/__init__.py': 'from .signer import Signer, make_signer\n',
  'src/seal/signer.py': `class Signer:
    def derive_key(self):
        return "only-in-the-body"

    def sign(self, value):
        return self.derive_key() + value

    def rotate(self):
        return self.sign("")


def make_signer() -> Signer:
    return Signer()


def resign(unknown):
    return unknown.rotate()
`,
  'tests/test_signer.py': 'from seal import make_signer\n\n\ndef test_sign():\n    assert make_signer().sign("a")\n',
};

/** Asks as the command line does, in this process. */
export const answerIn = (folder, question, ...words) => ask({ question, words, folder });
export const textIn = async (...args) => (await answerIn(...args)).text;

/** A repository with one commit, and ways to push it to `graph` and to ask that from nowhere. */
export function pushable(graph, files = SIGNER, repo = 'seal') {
  const project = tinyProject(files);
  project.git('remote', 'add', 'origin', `https://example.com/acme/${repo}.git`);
  project.commit(`Start ${repo}`);
  return {
    ...project,
    push: (options) => pushToTeam(project.root, { graph, ...options }),
    team: (question, ...words) => textIn(tmpdir(), question, ...words, '--graph', graph),
    rows: async (query, params = {}) =>
      (
        await answerIn(
          tmpdir(),
          'cypher',
          query,
          '--graph',
          graph,
          '--params',
          JSON.stringify(params),
          '--limit',
          '9999',
        )
      ).data.rows,
  };
}
