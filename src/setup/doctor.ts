// The checks of clients. Each fault comes with its fix.
import { existsSync } from 'node:fs';
import { applyEdits } from './apply.ts';
import type { Client, Place } from './client.ts';
import { CLIENTS, isDetected } from './clients/list.ts';
import { isInstalled, shortPath } from './install.ts';
import { onPath } from './launch.ts';

export interface Finding {
  subject: string;
  /** A `note` is something that the user may want as it is. */
  level: 'ok' | 'note' | 'fault';
  detail: string;
  fix?: string;
}

function checkPlace(client: Client, place: Place): Finding | undefined {
  const subject = place.root ? `${client.name} (project)` : client.name;
  const install = `codelore install --yes --target ${client.id}${place.root ? ' --project' : ''}`;
  const outcomes = applyEdits(client.edits(place), { action: 'add', dryRun: true, root: place.root });
  const broken = outcomes.find(({ problem }) => problem);
  if (broken) {
    const detail = `${shortPath(broken.file, place.root)} cannot be used, because ${broken.problem}`;
    return { subject, level: 'fault', detail, fix: `mend that file, then run: ${install}` };
  }
  if (!isInstalled(client, place)) return undefined;
  const stale = outcomes.filter(({ changes }) => changes.length > 0);
  if (stale.length > 0) {
    const parts = stale.map(({ file, changes }) => `${changes.join(', ')} in ${shortPath(file, place.root)}`);
    return {
      subject,
      level: 'fault',
      detail: `missing, or from another copy of Codelore: ${parts.join('; ')}`,
      fix: install,
    };
  }
  if (place.root && onPath('codelore').length === 0) {
    return {
      subject,
      level: 'fault',
      detail: 'its settings run "codelore", which is not on the PATH',
      fix: 'install Codelore globally',
    };
  }
  if (!place.launch.args.every((file) => existsSync(file))) {
    return { subject, level: 'fault', detail: 'the program that its settings name is gone', fix: install };
  }
  return { subject, level: 'ok', detail: 'set up' };
}

/** A client is in order if it is set up in any of `places`. */
export function checkClients(places: readonly Place[]): Finding[] {
  return CLIENTS.flatMap((client) => {
    const findings = places.flatMap((place) => checkPlace(client, place) ?? []);
    if (findings.length > 0 || !isDetected(client)) return findings;
    return {
      subject: client.name,
      level: 'note',
      detail: 'not set up',
      fix: `codelore install --yes --target ${client.id}`,
    };
  });
}
