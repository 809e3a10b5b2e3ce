// Which GitHub to talk to, and as whom.
import { execFile } from 'node:child_process';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { UsageError, UserError } from '../../platform/errors.ts';

export interface Site {
  /** Where its pages and git repositories are, such as `https://github.com`. */
  origin: string;
  /** The address of its GraphQL API. */
  endpoint: string;
}

const PUBLIC_SITE = 'https://github.com';
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** The site that the environment names, as GitHub Actions and `gh` do, if it names one. */
export function addressInEnvironment(): string | undefined {
  return process.env.GITHUB_GRAPHQL_URL || process.env.GITHUB_API_URL || process.env.GH_HOST || undefined;
}

/** Takes a host, the address of a site, or that of its API. */
export function siteAt(address = PUBLIC_SITE): Site {
  const spelled = address.includes('://') ? address : `https://${address}`;
  if (!URL.canParse(spelled)) throw new UsageError('--url must be an address such as https://github.example.com');
  const { protocol, host, hostname, pathname } = new URL(spelled);
  if (protocol !== 'https:' && !(protocol === 'http:' && LOOPBACK.test(hostname))) {
    throw new UsageError(`${host} must be reached by https, or the token would travel in the clear`);
  }
  const cloud = /^(?:api\.|www\.)?(github\.com|[\w-]+\.ghe\.com)$/.exec(host)?.[1];
  if (cloud) return { origin: `https://${cloud}`, endpoint: `https://api.${cloud}/graphql` };
  const origin = `${protocol}//${host}`;
  return { origin, endpoint: origin + (pathname.endsWith('/graphql') ? pathname : '/api/graphql') };
}

async function tokenOfGh(host: string): Promise<string> {
  // Windows looks for a program in the current folder first, so that must not be the repository.
  const options = { cwd: dirname(process.execPath), timeout: 10_000, windowsHide: true };
  return promisify(execFile)('gh', ['auth', 'token', '--hostname', host], options).then(
    ({ stdout }) => stdout,
    () => '',
  );
}

export async function tokenFor({ origin }: Site): Promise<string> {
  const enterprise = origin === PUBLIC_SITE ? [] : ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN'];
  const names = [...enterprise, 'GH_TOKEN', 'GITHUB_TOKEN'];
  const { host } = new URL(origin);
  const token = (names.map((name) => process.env[name]).find(Boolean) ?? (await tokenOfGh(host))).trim();
  if (!token) throw new UserError(`there is no token for ${host}: set ${names[0]}, or run \`gh auth login\``);
  // An HTTP client would quote such a header in its error.
  if (!/^[!-~]+$/.test(token))
    throw new UserError(`the token for ${host} has spaces or other characters that no token has`);
  return token;
}
