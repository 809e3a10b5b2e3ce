// Notes between a clone, or a brain, and the team.
import { type Note, type NoteStore, newNoteId } from '../../graph/notes.ts';
import { UserError } from '../../platform/errors.ts';
import { lastingFolder } from '../../platform/paths.ts';
import { noteId } from '../../questions/memory/forget.ts';
import type { TeamGraph } from '../../store/falkordb/team-graph.ts';
import { notesIn } from '../../store/lasting/notes.ts';
import { sessionsOf } from '../../store/lasting/sessions.ts';
import { brainFolder } from '../brain.ts';
import { sendWaiting } from './ask.ts';
import { type Clone, cloneAround } from './clone.ts';
import { teamGraph } from './connect.ts';
import { type Exchanged, exchangeNotes, NotesCopy } from './notes.ts';
import { waitingNotes } from './outbox.ts';
import { named } from './pick.ts';

export interface Target {
  graph?: string;
  repo?: string;
  /** Stands for the clone. */
  brain?: string;
}

export interface Synced extends Exchanged {
  /** Notes that fit no repository yet. */
  waiting: number;
}

interface Sides {
  team: TeamGraph;
  repository: string;
  clone?: Clone;
  /** The store of the clone or brain, if that is the repository. */
  home?: NoteStore;
  copy: NoteStore;
}

async function sidesOf(folder: string, { graph, repo, brain }: Target): Promise<Sides> {
  const team = teamGraph(graph);
  const all = await team.current();
  const clone = brain === undefined ? cloneAround(folder) : undefined;
  const own = clone?.among(all.readers)?.pushed.name;
  const name = repo ?? brain?.toLowerCase() ?? own;
  if (name === undefined) throw new UserError('this is not a clone of a repository in the graph: name one with --repo');
  const { pushed } = named(all, name);
  const isClone = clone?.among([named(all, name)]);
  const home = brain !== undefined ? brainFolder(brain) : clone && isClone && lastingFolder(clone.root);
  return {
    team,
    repository: pushed.name,
    clone,
    home: home ? notesIn(home) : undefined,
    copy: NotesCopy.of(team.client, name).store,
  };
}

/** Sends the notes that the team lacks, and takes its own. Chats stay here. */
export async function syncNotes(folder: string, target: Target): Promise<Synced> {
  const { team, repository, home, copy } = await sidesOf(folder, target);
  await sendWaiting(team, target.repo);
  const kept = await exchangeNotes(team.client, repository, copy);
  const { sent, received } = home ? await exchangeNotes(team.client, repository, home) : { ...kept, sent: 0 };
  return { sent: kept.sent + sent, received, waiting: waitingNotes(team.client).length };
}

type Shared = Pick<Note, 'title' | 'text' | 'time' | 'author' | 'cites'>;

/** Shares a chat's answers, or a session's task and the files that it edited, as new notes. Gives their ids. */
export async function share(folder: string, id: string, target: Target): Promise<string[]> {
  const { team, repository, clone, home, copy } = await sidesOf(folder, target);
  const found: Shared[] = clone && home ? sessionNotes(clone, id) : [];
  for (const store of home ? [home, copy] : [copy]) {
    found.push(
      ...(await store.find({ chat: id, kinds: ['chat', 'note'] })),
      ...(await store.find({ ids: [noteId(id)] })),
    );
  }
  if (found.length === 0) throw new UserError(`there is no chat, answer or session "${id}" here`);
  const notes = found.map(({ title, text, time, author, cites }): Note => {
    return {
      id: newNoteId(),
      kind: 'note',
      title,
      text,
      time,
      author: author ?? clone?.userName(),
      cites,
      revision: 1,
    };
  });
  await copy.put(notes);
  await exchangeNotes(team.client, repository, copy);
  return notes.map((note) => note.id);
}

function sessionNotes({ root }: Clone, id: string): Shared[] {
  const sessions = sessionsOf(root);
  return sessions.sessions([id]).map(({ doc, name, time = 0 }) => {
    const edited = sessions.touches([id], 'out').filter(({ kind }) => kind === 'EDITED');
    return { text: `An agent was asked: ${doc ?? name}`, time, cites: edited.map(({ to }) => ({ id: to })) };
  });
}
