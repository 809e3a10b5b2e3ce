// A file's path is its route, and its exports are the handlers.
import { FILE } from '../../facts.ts';
import { ANY, METHODS } from '../../routes.ts';
import type { Framework } from '../../routing/file.ts';
import { C_LIKE } from '../../routing/tokens.ts';

const APP_FILE = /(?:^|\/)app\/((?:[^/]+\/)*?)(route|page)\.[jt]sx?$/;
const PAGES_FILE = /(?:^|\/)pages\/((?!_)[^.]+?)(?:\/?index)?\.[jt]sx?$/;

/** Groups in brackets and slots are no part of the URL. */
const urlOf = (folders: string): string =>
  `/${folders
    .split('/')
    .filter((folder) => folder && folder !== 'index' && !/^\(.*\)$|^@/.test(folder))
    .join('/')}`;

export const next: Framework = {
  dialect: C_LIKE,
  // Many a project has a `pages` folder.
  appliesTo: (text, path) =>
    APP_FILE.test(path) ||
    (PAGES_FILE.test(path) && /from ['"]next[/'"]|get(ServerSide|Static)Props|\(req\b/.test(text)),
  read(file) {
    const [, folders = '', kind] = APP_FILE.exec(file.path) ?? PAGES_FILE.exec(file.path) ?? [];
    const exports = file.extraction.facts.declarations[FILE]?.members ?? {};
    const ofDefault = !kind && folders.startsWith('api/') ? ANY : 'GET';
    for (const name of kind === 'route' ? METHODS : ['default']) {
      const expr = exports[name];
      const line = file.nodes.find(({ qualname }) => qualname === name)?.line ?? 1;
      if (expr !== undefined)
        file.route(
          file.router(0),
          kind === 'route' ? name : ofDefault,
          urlOf(folders),
          { line, endLine: line },
          { expr },
        );
    }
  },
};
