import { rmSync } from 'node:fs';
import type { Command } from 'commander';
import type { GraphNode } from '../../graph/model.ts';
import { SESSION_PREFIX } from '../../graph/sessions.ts';
import { memoryFolder } from '../../hooks/memory.ts';
import { findTranscripts, importTranscripts, transcriptsAt } from '../../ingest/sessions/transcripts.ts';
import { writeAtomically } from '../../platform/atomic.ts';
import { UsageError, UserError } from '../../platform/errors.ts';
import { findRoot } from '../../platform/paths.ts';
import { leftOut, oneLine, plural } from '../../questions/format.ts';
import { claudeFolder } from '../../setup/clients/claude.ts';
import { offSwitch, type SessionStore, sessionsAreOn, sessionsOf } from '../../store/lasting/sessions.ts';
import { print, printAnswer, printJson } from '../terminal.ts';

export const summary = 'What coding agents read and edited here, and how much of their work was searching';
export const examples = ['sessions', 'sessions import', 'sessions off', 'sessions erase'];

const storeHere = (): SessionStore => sessionsOf(findRoot(process.cwd()));

export function define(command: Command): void {
  const add = (name: string, description: string, isDefault = false): Command =>
    command.command(name, { isDefault }).description(description);
  add('list', 'List them, latest first (the default)', true)
    .option('--limit <n>', 'Most rows', '20')
    .option('--json', 'Print as JSON')
    .action(list);
  add('import [paths...]', "Read Claude Code's transcripts: by default, all of this project's").action(importFrom);
  add('erase', "Erase this repository's sessions").action(erase);
  add('off', 'Neither record nor use sessions, in any repository').action(() => setOn(false));
  add('on', 'Record and use them again').action(() => setOn(true));
}

interface Listed {
  id: string;
  time: string;
  task: string;
  calls: number;
  searches: number;
  searchShare: number;
  read: string[];
  edited: string[];
}

const shareOf = (searches: number, calls: number): number => (calls ? Math.round((100 * searches) / calls) / 100 : 0);
const percent = (share: number): string => `${Math.round(100 * share)}%`;

function describe(store: SessionStore, { id, time = 0, doc = '', props }: GraphNode): Listed {
  const touches = store.touches([id], 'out');
  const paths = (wanted: string): string[] => touches.filter(({ kind }) => kind === wanted).map(({ to }) => to);
  const [calls, searches] = [Number(props?.calls), Number(props?.searches)];
  return {
    ...{ id: id.slice(SESSION_PREFIX.length), time: new Date(time * 1000).toISOString(), task: doc },
    ...{ calls, searches, searchShare: shareOf(searches, calls), read: paths('READ'), edited: paths('EDITED') },
  };
}

function list({ limit, json }: { limit: string; json?: boolean }): void {
  if (!/^[1-9]\d*$/.test(limit)) throw new UsageError('--limit takes a number from 1.');
  const store = storeHere();
  const all = store.sessions();
  const total = (field: string): number => all.reduce((sum, { props }) => sum + Number(props?.[field]), 0);
  const [calls, searches] = [total('calls'), total('searches')];
  const searchShare = shareOf(searches, calls);
  const sessions = all.slice(0, Number(limit)).map((node) => describe(store, node));
  if (json) {
    printJson({ on: sessionsAreOn(), total: all.length, calls, searches, searchShare, sessions });
    return;
  }
  const rows = sessions.map(
    (each) =>
      `${each.time.slice(0, 10)} ${each.id.slice(0, 8)} ${oneLine(each.task, 60)} (${plural(each.calls, 'call')}, ` +
      `${percent(each.searchShare)} searching; read ${each.read.length}, edited ${each.edited.length})`,
  );
  const heading = all.length
    ? `${plural(all.length, 'session')}, with ${percent(searchShare)} of ${plural(calls, 'tool call')} spent searching:`
    : 'No session is recorded here. "codelore sessions import" reads earlier ones.';
  const off = sessionsAreOn() ? [] : ['Sessions are switched off.'];
  printAnswer([heading, ...rows, ...leftOut(all.length - rows.length, 'raise --limit'), ...off].join('\n'));
}

async function importFrom(paths: string[]): Promise<void> {
  if (!sessionsAreOn()) throw new UserError('sessions are switched off: run "codelore sessions on" first');
  const root = findRoot(process.cwd());
  const files = paths.length > 0 ? paths.flatMap(transcriptsAt) : findTranscripts(claudeFolder(), root);
  const imported = await importTranscripts(sessionsOf(root), root, files);
  const passed = files.length > imported ? ` Passed over ${files.length - imported}, empty or of other projects.` : '';
  print(`Imported ${plural(imported, 'session')}.${passed}`);
}

function erase(): void {
  rmSync(memoryFolder(), { recursive: true, force: true });
  print(`Erased ${plural(storeHere().erase(), 'session')}.`);
}

function setOn(isOn: boolean): void {
  if (isOn) rmSync(offSwitch(), { force: true });
  else writeAtomically(offSwitch(), '');
  print(
    isOn
      ? 'Sessions are recorded.'
      : 'Sessions are no longer recorded or used. "codelore sessions erase" removes the old.',
  );
}
