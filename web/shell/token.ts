import { stored } from './stored.ts';

export const token = stored('token');

/** The token in an address that `codelore serve` printed. */
export function tokenIn(address: string): string | undefined {
  return new URLSearchParams(address.split('#')[1]).get('token') ?? undefined;
}

/** Keeps the token and clears it from the address bar, so that a link which is passed on does not hold it. */
export function takeTokenFromAddress(): void {
  function take(): void {
    const given = tokenIn(location.href);
    if (given === undefined) return;
    token.set(given);
    history.replaceState(null, '', location.pathname + location.search);
  }
  take();
  addEventListener('hashchange', take);
}
