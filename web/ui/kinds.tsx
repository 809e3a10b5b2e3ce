import type { ReactNode } from 'react';
import type { NodeKind, Role } from '../../src/graph/model.ts';

export interface Kinded {
  kind: NodeKind;
  role?: Role;
}

export const GREY = '#8a91a5';

/** Middle tones, which stand out on a light page and on a dark one. */
const COLOURS: Partial<Record<NodeKind, string>> = {
  Module: '#746df2',
  Repo: '#746df2',
  Feature: '#e39a12',
  File: '#2f93e8',
  Class: '#dd56a4',
  Function: '#12a9a4',
  Type: '#a56ae8',
  Route: '#ee7434',
  Test: '#68a843',
  Person: '#ee7434',
  Commit: '#b58a55',
  PullRequest: '#a56ae8',
  Issue: '#68a843',
  Episode: '#e39a12',
};

/** Whatever is in a test file counts as a test. */
export const shownKind = ({ kind, role }: Kinded): NodeKind => (role === 'test' ? 'Test' : kind);

export const colourOf = (node: Kinded): string => COLOURS[shownKind(node)] ?? GREY;

const NAMES: Partial<Record<NodeKind, string>> = { PullRequest: 'Pull request', Repo: 'Repository', Episode: 'Note' };

export const kindName = (kind: NodeKind): string => NAMES[kind] ?? kind;

export function Dot({ colour }: { colour: string }): ReactNode {
  return <span className="dot" style={{ background: colour }} />;
}
