import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { UserError } from '../../platform/errors.ts';
import { statOf } from '../../platform/files.ts';
import { GitError, git } from '../../platform/git.ts';
import { loginIn } from '../git/people.ts';
import type { Glance } from './repositories.ts';
import type { Site } from './site.ts';

/** Source and docs come along, to follow renames and to be read. Pictures and archives stay behind. */
const FILTER = '--filter=blob:limit=256k';

async function fetchInto(folder: string, { url, branch }: Glance, site: Site, token: string): Promise<void> {
  await git(folder, ['config', '--file', 'config', 'remote.origin.url', `${url}.git`]);
  if (branch === undefined) return;
  const credentials = Buffer.from(`x-access-token:${token}`).toString('base64');
  // Given through the environment, so that it is in no file and no list of processes.
  const config: [string, string][] = [
    [`http.${site.origin}/.extraHeader`, `Authorization: Basic ${credentials}`],
    ['http.followRedirects', 'false'],
    ['http.lowSpeedLimit', '1'],
    ['http.lowSpeedTime', '120'],
    ['credential.helper', ''],
  ];
  // Whatever the default branch is called, it is the one branch here.
  const refs = [`+refs/heads/${branch}:refs/heads/main`, '+refs/tags/*:refs/tags/*'];
  await git(folder, ['fetch', '--quiet', '--prune', FILTER, 'origin', ...refs], { network: config });
}

/** Makes or updates the bare clone of a repository. A first fetch that is interrupted leaves no clone. */
export async function updateClone(folder: string, glance: Glance, site: Site, token: string): Promise<void> {
  if (!glance.url.startsWith(`${site.origin}/`))
    throw new UserError(`${glance.name} is at ${glance.url}, which is not on ${site.origin}`);
  const target = statOf(folder) ? folder : `${folder}.part`;
  try {
    if (target !== folder) {
      rmSync(target, { recursive: true, force: true });
      mkdirSync(target, { recursive: true });
      await git(target, ['init', '--quiet', '--bare', '--template=', '--initial-branch=main']);
    }
    await fetchInto(target, glance, site, token);
  } catch (error) {
    throw error instanceof GitError ? new UserError(`cannot fetch ${glance.name}: ${error.message}`) : error;
  }
  if (target !== folder) renameSync(target, folder);
}

/** The oldest commit of each author, by email. A noreply address needs no looking up. */
export async function commitsByEmail(root: string): Promise<Map<string, string>> {
  const log = await git(root, ['log', '--no-mailmap', '--ignore-missing', '--format=%H %ae', 'HEAD', '--']);
  const commits = new Map<string, string>();
  for (const [, hash = '', email = ''] of log.matchAll(/^(\w+) (.+@.+)$/gm))
    if (!loginIn(email)) commits.set(email.toLowerCase(), hash);
  return commits;
}
