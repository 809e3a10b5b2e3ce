import { UserError } from '../../platform/errors.ts';

export interface Address {
  host: string;
  port: number;
  username?: string;
  password?: string;
  tls: boolean;
}

const NO_SERVER =
  'no FalkorDB server is named: set FALKORDB_URL, or FALKORDB_HOST, _PORT, _USERNAME and _PASSWORD. ' +
  'Get a free one at https://app.falkordb.cloud, or run: docker run -p 127.0.0.1:6379:6379 falkordb/falkordb';

/** The graph that is used where none is named. */
export function usualGraph(): string {
  return process.env.FALKORDB_GRAPH || 'codelore';
}

export function hasAddress(env = process.env): boolean {
  return Boolean(env.FALKORDB_URL || env.FALKORDB_HOST);
}

/** No error repeats a variable's value, since it may hold a password. */
export function addressFrom(env = process.env): Address {
  if (!hasAddress(env)) throw new UserError(NO_SERVER);
  const given = {
    username: env.FALKORDB_USERNAME || undefined,
    password: env.FALKORDB_PASSWORD || undefined,
    tls: /^(1|true)$/i.test(env.FALKORDB_TLS ?? ''),
  };
  if (env.FALKORDB_URL) return fromUrl(env.FALKORDB_URL.trim(), given);
  const host = env.FALKORDB_HOST?.trim() ?? '';
  const port = Number(env.FALKORDB_PORT || 6379);
  if (/[@/]/.test(host)) throw new UserError('FALKORDB_HOST takes only a host: put a whole address in FALKORDB_URL');
  if (!Number.isInteger(port) || port < 1 || port > 65_535) throw new UserError('FALKORDB_PORT is not a port number');
  return { ...given, host, port };
}

function fromUrl(text: string, given: Omit<Address, 'host' | 'port'>): Address {
  try {
    const { protocol, hostname, port, username, password, pathname, search, hash } = new URL(text);
    // An unescaped `/` or `#` in a password makes its start look like the host and port.
    if (/^(falkor|redis)s?:$/.test(protocol) && hostname && /^\/?0?$/.test(pathname + search + hash)) {
      return {
        host: hostname.replace(/^\[|\]$/g, ''),
        port: Number(port || 6379),
        username: decodeURIComponent(username) || given.username,
        password: decodeURIComponent(password) || given.password,
        tls: given.tls || protocol === 'falkors:' || protocol === 'rediss:',
      };
    }
  } catch {
    // The error would quote the address.
  }
  throw new UserError(
    'FALKORDB_URL must look like falkor://user:password@host:port (falkors:// for TLS), with the password percent-encoded',
  );
}
