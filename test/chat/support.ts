import { ADA, BOB, story } from '../history/support.ts';

export const SEBASTIAN = 'Sebastian Schmidt <sebastian@example.com>';

const signer = (edit = '') => `class Signer:
    def derive_key(self):
        return "key${edit}"

    def sign(self, value):
        return value + self.derive_key()

    def rotate(self):
        return None
`;
const service = (edit = '') => `from lib.signer import Signer

def log_in(name):
    return Signer().sign(name + "${edit}")
`;

/** Code, a route, tests, three people and a revert: something for each kind of question. */
export function shop() {
  const project = story();
  const { commit } = project;
  commit(ADA, 'Start', {
    'codelore.json': '{ "features": { "Signed sessions": ["lib/signer.py", "auth/"] } }',
    'lib/__init__.py': '',
    'lib/signer.py': signer(),
    'auth/__init__.py': '',
    'auth/service.py': service(),
    'api/app.py': `from flask import Flask
from auth.service import log_in

app = Flask(__name__)

@app.post("/session")
def create_session():
    return log_in("ada")
`,
    'tests/test_signer.py': 'from lib.signer import Signer\n\ndef test_sign():\n    assert Signer().sign("a")\n',
  });
  for (const edit of ['1', '2', '3'])
    commit(ADA, `Tune the key ${edit}`, { 'lib/signer.py': signer(edit), 'auth/service.py': service(edit) });
  commit(SEBASTIAN, 'Add the gallery', { 'apps/gallery/view.py': 'def show_pictures():\n    return []\n' });
  commit(BOB, 'Add the vector index', { 'graph/src/index/vector.py': 'def nearest():\n    return []\n' });
  const docs = commit(BOB, 'Describe the SQL Server loader', { 'docs/sqlserver_loader.md': '# SQL Server loader\n' });
  project.pull(719, 'Fix the spellcheck', ADA, () =>
    commit(
      BOB,
      `Revert "Describe the SQL Server loader"\n\nThis reverts commit ${docs}.\n\nIt belongs on another branch.`,
      { 'docs/sqlserver_loader.md': null },
    ),
  );
  return project;
}

/** The events that a server streams for one question. */
export async function eventsOf(server, text, chatId = undefined) {
  const lines = await (await server.request('/api/chat', { body: { text, chatId } })).text();
  return lines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export async function say(server, text, chatId = undefined) {
  const events = await eventsOf(server, text, chatId);
  return { ...events.at(-1).turn, chatId: events[0].chat.id };
}
