import { useEffect, useRef, useState } from 'react';
import type { Picture } from '../../src/questions/explorer/picture.ts';
import { shownKind } from '../ui/kinds.tsx';
import type { Circle, Layout, Shape, Task } from './layout/task.ts';
import type { View } from './view.ts';

/** A picture that is ready to be drawn. */
export interface Scene extends Picture {
  layout: Layout;
  shape: Shape;
  /** Scenes of one subject share their camera. */
  subject: string;
}

/** About the height of the header and of the tools. */
const BARS = 100;

// It starts while the first picture is fetched.
const worker = new Worker('/layout-worker.js', { type: 'module' });

function inWorker(task: Task): Promise<Layout> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(task, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/** What is open stays, so that hiding files still shows the functions in them. So does the middle of a fan. */
function filtered({ bubbles, arrows }: Picture, hidden: readonly string[], middle: string | undefined): Picture {
  const kept = bubbles.filter(
    (each) => each.state === 'open' || each.id === middle || !hidden.includes(shownKind(each)),
  );
  const ids = new Set(kept.map(({ id }) => id));
  return { bubbles: kept, arrows: arrows.filter(({ from, to }) => ids.has(from) && ids.has(to)) };
}

/** The latest scene, and the picture that it was made from. Layout happens off the page's thread. */
export function useScene(picture: Picture | undefined, { around, chat, turn, hide }: View): [Scene?, Picture?] {
  const [made, setMade] = useState<[Scene?, Picture?]>([]);
  const places = useRef<Layout>(new Map());
  const hidden = hide?.join() ?? '';

  useEffect(() => {
    if (!picture) return;
    let isWanted = true;
    const shape = chat ? 'free' : around ? 'fan' : 'map';
    const shown = filtered(picture, hidden.split(','), around);
    inWorker({ ...shown, shape, aspect: innerWidth / (innerHeight - BARS), earlier: places.current }).then((layout) => {
      if (!isWanted) return;
      for (const { id, parent } of shape === 'map' ? shown.bubbles : []) {
        if (parent === undefined) places.current.set(id, layout.get(id) as Circle);
      }
      setMade([{ ...shown, layout, shape, subject: `${around} ${turn}` }, picture]);
    });
    return () => {
      isWanted = false;
    };
  }, [picture, around, chat, turn, hidden]);
  return made;
}
