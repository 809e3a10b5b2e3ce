import { Maximize, Minus, Plus } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useTheme } from '../shell/theme.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { Failure } from '../ui/notices.tsx';
import { follow, frameAll, type Shot } from './framing.ts';
import { PALETTES } from './palette.ts';
import { Stage, type StageEvents } from './stage.ts';
import type { Scene } from './use-scene.ts';

interface Props extends StageEvents {
  scene?: Scene;
  selected?: string;
  /** False while the scene is still that of an earlier view. */
  isCurrent: boolean;
  /** Whether the list takes up a part of the stage. */
  isListed: boolean;
}

const ZOOM = 1.6;
const PANS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export function Canvas({ scene, selected, isCurrent, isListed, onSelect, onToggle }: Props): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const clearing = useRef<HTMLDivElement>(null);
  const [stage, setStage] = useState<Stage | 'failed'>();
  const palette = PALETTES[useTheme()];
  const select = useEffectEvent(onSelect);
  const toggle = useEffectEvent(onToggle);
  const framed = useRef<Shot>(undefined);

  useEffect(() => {
    try {
      const made = new Stage(container.current as HTMLElement, {
        onSelect: (id) => select(id),
        onToggle: (id) => toggle(id),
      });
      made.viewpoint.clearing = () => {
        const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = clearing.current as HTMLElement;
        return new DOMRect(offsetLeft, offsetTop, offsetWidth, offsetHeight);
      };
      setStage(made);
      return () => made.close();
    } catch {
      return setStage('failed');
    }
  }, []);

  useEffect(() => {
    if (typeof stage !== 'object' || !scene) return;
    if (isCurrent) {
      const shot = { scene, selected, isListed };
      follow(stage.viewpoint, shot, framed.current?.isListed === isListed ? framed.current : undefined);
      framed.current = shot;
    }
    stage.show(scene, selected, palette);
  }, [stage, scene, selected, palette, isCurrent, isListed]);

  const viewpoint = typeof stage === 'object' ? stage.viewpoint : undefined;
  const fit = (): void => viewpoint && scene && frameAll(viewpoint, scene);

  function steer({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
    if (ctrlKey || metaKey || altKey) return;
    if (PANS[key]) viewpoint?.pan(...PANS[key]);
    else if (key === '+' || key === '=') viewpoint?.zoom(ZOOM);
    else if (key === '-') viewpoint?.zoom(1 / ZOOM);
    else if (key === '0') fit();
  }

  return (
    <>
      <div
        ref={container}
        className="stage"
        role="application"
        aria-label="The graph. Arrow keys move it, plus and minus zoom, and 0 shows all. The List button lists its nodes."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the keys that its label names
        tabIndex={0}
        onKeyDown={steer}
      />
      <div ref={clearing} className="clearing">
        {stage === 'failed' && <Failure error="This browser has no WebGL. Search and the list work without it." />}
        <div className="zoom panel">
          <IconButton icon={Plus} label="Zoom in" onClick={() => viewpoint?.zoom(ZOOM)} />
          <IconButton icon={Minus} label="Zoom out" onClick={() => viewpoint?.zoom(1 / ZOOM)} />
          <IconButton icon={Maximize} label="Show all" onClick={fit} />
        </div>
      </div>
    </>
  );
}
