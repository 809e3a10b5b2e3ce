import { useEffect, useRef, useState } from 'react';
import type { Picture } from '../../src/questions/explorer/picture.ts';
import { shownKind } from '../ui/kinds.tsx';
import type { Layout, Task } from './layout.ts';

/** A picture that is ready to be drawn. */
export interface Scene extends Picture {
  layout: Layout;
  /** Scenes of one subject share their layout and their camera. */
  subject: string;
}

export const MAP = 'map';

// It starts while the first picture is fetched.
const worker = new Worker('/layout-worker.js', { type: 'module' });

function inWorker(task: Task): Promise<Layout> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(task, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/** What is open stays, so that hiding files still shows the functions in them. */
function filtered({ bubbles, arrows }: Picture, hidden: readonly string[]): Picture {
  const kept = bubbles.filter((bubble) => bubble.state === 'open' || !hidden.includes(shownKind(bubble)));
  const ids = new Set(kept.map(({ id }) => id));
  return { bubbles: kept, arrows: arrows.filter(({ from, to }) => ids.has(from) && ids.has(to)) };
}

/** The latest scene, and the picture that it was made from. Layout happens off the page's thread. */
export function useScene(picture: Picture | undefined, subject: string, hidden: readonly string[]): [Scene?, Picture?] {
  const [made, setMade] = useState<[Scene?, Picture?]>([]);
  const places = useRef(new Map<string, Layout>());
  const filter = hidden.join();

  useEffect(() => {
    if (!picture) return;
    let isWanted = true;
    const shown = filtered(picture, filter.split(','));
    const earlier = places.current.get(subject);
    inWorker({ ...shown, isMap: subject === MAP, aspect: innerWidth / innerHeight, earlier }).then((layout) => {
      if (!isWanted) return;
      const outermost = shown.bubbles.filter(({ parent }) => parent === undefined);
      const known = new Map(earlier);
      for (const { id } of outermost) known.set(id, layout.get(id) as never);
      places.current.set(subject, known);
      setMade([{ ...shown, layout, subject }, picture]);
    });
    return () => {
      isWanted = false;
    };
  }, [picture, subject, filter]);
  return made;
}
