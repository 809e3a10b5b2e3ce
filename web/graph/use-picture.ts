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

const MOST_NEIGHBOURS = 12;

function pictureOf({ nodes, edges }: Answer['evidence']): CodeMap {
  const ids = new Set(nodes.map(({ id }) => id));
  return {
    bubbles: nodes.map((node) => ({ ...bubbleOf(node), name: oneLine(node.qualname || node.name, 80) })),
    // An edge may end at what is not a node, such as a deleted file.
    arrows: edges.filter(({ from, to }) => ids.has(from) && ids.has(to)).map(arrowOf),
    open: [],
    isCut: false,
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
  const flat = useMemo(() => evidence && pictureOf(evidence), [evidence]);

  const { error, isLoading, isValidating } = view.chat ? chat : around ? neighbours : map;
  const isLost = chat.data && !turn && !isValidating;
  return {
    picture: isMap(view) ? map.data : flat,
    asked: turn?.asked,
    error: error ?? (isLost ? 'That answer is no longer in its chat.' : undefined),
    isLoading,
  };
}
