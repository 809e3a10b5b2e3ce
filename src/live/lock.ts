// The lock that makes a daemon the only one. It is SQLite's file lock, which the system frees when its holder dies, so no
// pid has to be trusted.
import { chmodSync, mkdirSync } from 'node:fs';
import { Connection } from '../store/database.ts';
import { daemonFile } from './protocol.ts';

let lock: Connection | undefined;

/** False while another process holds it. */
export function takeDaemonLock(): boolean {
  if (!lock) {
    mkdirSync(daemonFile(''), { recursive: true, mode: 0o700 });
    chmodSync(daemonFile(''), 0o700);
    lock = new Connection(daemonFile('lock'));
  }
  return lock.tryBegin();
}

/** True also for a daemon that is hung, or is still starting. */
export function isDaemonAlive(): boolean {
  if (!takeDaemonLock()) return true;
  lock?.rollBack();
  return false;
}
