import { useMemo } from 'react';
import type { Chat } from '../../src/graph/chats.ts';
import type { Answer } from '../../src/questions/answer.ts';
import type { CodeMap } from '../../src/questions/explorer/map.ts';
import { arrowOf, bubbleOf } from '../../src/questions/explorer/picture.ts';
import { oneLine } from '../../src/questions/format.ts';
import { useApi, useQuestion } from '../api.ts';
import { isMap, type View } from './view.ts';

export interface Pictured {
  picture?: CodeMap;
  /** Of a reasoning path, the question that it answers. */
  asked?: string;
  error?: Error | string;
  isLoading: boolean;
}

type Evidence = Answer['evidence'];

export const MOST_NEIGHBOURS = 8;

function pictureOf({ nodes, edges }: Evidence): CodeMap {
  const ids = new Set(nodes.map(({ id }) => id));
  return {
    bubbles: nodes.map((node) => ({ ...bubbleOf(node), name: oneLine(node.qualname, 80) || bubbleOf(node).name })),
    // An edge may end at what is not a node, such as a deleted file.
    arrows: edges.filter(({ from, to }) => ids.has(from) && ids.has(to)).map(arrowOf),
    open: [],
    isCut: false,
  };
}

/** A node first, and then what an edge ties to it. */
function tiedTo(id: string | undefined, { nodes, edges }: Evidence): Evidence {
  const own = edges.filter(({ from, to }) => (from === id) !== (to === id));
  const tied = new Set(own.flatMap(({ from, to }) => (from === id ? to : from)));
  return {
    nodes: [...nodes.filter((node) => node.id === id), ...nodes.filter((node) => tied.has(node.id))],
    edges: own,
  };
}

/** What a view shows. The last map stays until the next has come. */
export function usePicture(view: View): Pictured {
  const { node, open, deep, impact, around } = view;
  const map = useQuestion<CodeMap>('map', isMap(view) ? { node, open, deep, impact } : undefined, {
    keepPreviousData: true,
  });
  const neighbours = useQuestion(
    'node',
    around ? { symbol: around, includeCode: 'false', limit: MOST_NEIGHBOURS } : undefined,
  );
  const chat = useApi<Chat>(view.chat && `/api/chats/${encodeURIComponent(view.chat)}`);
  const turn = chat.data?.turns.find(({ id }) => id === view.turn);
  const evidence = turn?.evidence ?? neighbours.data?.evidence;
  const flat = useMemo(() => evidence && pictureOf(around ? tiedTo(around, evidence) : evidence), [evidence, around]);

  const { error, isLoading, isValidating } = view.chat ? chat : around ? neighbours : map;
  const isLost = chat.data && !turn && !isValidating;
  return {
    picture: isMap(view) ? map.data : flat,
    asked: turn?.asked,
    error: error ?? (isLost ? 'That answer is no longer in its chat.' : undefined),
    isLoading,
  };
}
