export interface Remote {
  host: string;
  /** `owner/name`. */
  name: string;
  /** The repository's web page. It never holds the credentials that a remote's address may. */
  url: string;
}

/** Reads `https://host/owner/name.git`, `ssh://git@host/owner/name` and `git@host:owner/name`, but no local path. */
export function parseRemote(address: string): Remote | undefined {
  const spelled = address.includes('://') ? address : address.replace(/^((?:[^@/]+@)?[^:/\\]{2,}):/, 'ssh://$1/');
  if (!URL.canParse(spelled)) return undefined;
  const { protocol, host, hostname, pathname } = new URL(spelled);
  const name = pathname.replace(/^\/+|(\.git)?\/*$/g, '');
  if (!hostname || !name.includes('/')) return undefined;
  const site = protocol.startsWith('http') ? `${protocol}//${host}` : `https://${hostname}`;
  return URL.canParse(site) ? { host: new URL(site).host, name, url: `${site}/${name}` } : undefined;
}
