import { UsageError } from '../platform/errors.ts';

/** Checks the options of a command that listens, and gives its port. */
export function checkedPort(host: string, port: string | undefined): number | undefined {
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 2 ** 16))
    throw new UsageError('--port takes a whole number from 0 to 65535.');
  // Node would take an empty address for every address.
  if (host.trim() === '') throw new UsageError('--host takes an address, such as 127.0.0.1.');
  return port === undefined ? undefined : Number(port);
}
