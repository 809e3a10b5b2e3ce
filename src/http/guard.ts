import { hostname, networkInterfaces } from 'node:os';
import type { Context, MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { timingSafeEqual } from 'hono/utils/buffer';

/** An address as a URL writes it. */
export const inUrl = (host: string): string => (host.includes(':') ? `[${host}]` : host);
export const isEveryAddress = (host: string): boolean => host === '0.0.0.0' || host === '::';

/** The names under which a server that listens on `host` may be reached. */
export function ownHosts(host: string, more: readonly string[]): Set<string> {
  const addresses = Object.values(networkInterfaces()).flatMap((each) => each?.map(({ address }) => address) ?? []);
  const listening = isEveryAddress(host) ? [hostname(), ...addresses] : [host];
  return new Set(['localhost', '127.0.0.1', '::1', ...listening, ...more].map((name) => inUrl(name).toLowerCase()));
}

const parsed = (address: string): URL | undefined => (URL.canParse(address) ? new URL(address) : undefined);

/** A foreign Host is a name that was pointed at this machine. A foreign Origin is any other site, or any other port. */
export function refuseForeigners(hosts: ReadonlySet<string>): MiddlewareHandler {
  return async (c, next) => {
    const host = parsed(`http://${c.req.header('host') ?? ''}`);
    if (!host || !hosts.has(host.hostname))
      return c.json({ error: 'This server does not go by that name. `--allow-host` adds one.' }, 403);
    const origin = c.req.header('origin');
    if (origin !== undefined && parsed(origin)?.host !== host.host)
      return c.json({ error: 'Requests from other sites are refused.' }, 403);
    return next();
  };
}

export const bearerOf = (c: Context): string => /^Bearer +(.+)$/i.exec(c.req.header('authorization') ?? '')?.[1] ?? '';

export function requireToken(token: string): MiddlewareHandler {
  return async (c, next) => {
    if (await timingSafeEqual(token, bearerOf(c))) return next();
    const error = 'Send the token that `codelore serve` printed, as "Authorization: Bearer TOKEN".';
    return c.json({ error }, 401, { 'WWW-Authenticate': 'Bearer' });
  };
}

const SELF = ["'self'"];
const NONE = ["'none'"];

/** The page can load and reach nothing but this server, whatever text gets into it. */
export const strictHeaders = secureHeaders({
  strictTransportSecurity: false,
  xFrameOptions: 'DENY',
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    fontSrc: SELF,
    imgSrc: SELF,
    connectSrc: SELF,
    workerSrc: SELF,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
  },
});
