import { chmodSync, mkdirSync } from 'node:fs';
import { Connection } from '../store/database.ts';
import { daemonFile } from './protocol.ts';

/**
 * Undefined while a daemon holds the lock. It is SQLite's file lock, which the system frees when its holder dies, so no
 * pid has to be trusted.
 */
export function takeDaemonLock(): { release(): void } | undefined {
  mkdirSync(daemonFile(''), { recursive: true, mode: 0o700 });
  chmodSync(daemonFile(''), 0o700);
  const lock = new Connection(daemonFile('lock'));
  if (lock.tryBegin()) return { release: () => lock.close() };
  lock.close();
  return undefined;
}
