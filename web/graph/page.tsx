import { List } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { NODE_KINDS } from '../../src/graph/model.ts';
import type { Picture } from '../../src/questions/explorer/picture.ts';
import { plural } from '../../src/questions/format.ts';
import { colourOf, Dot, kindName, shownKind } from '../ui/kinds.tsx';
import { Failure, Loading } from '../ui/notices.tsx';
import { Canvas } from './canvas.tsx';
import { Inspector } from './inspector/inspector.tsx';
import { HeatLegend, Mode } from './mode.tsx';
import { Moves } from './moves.ts';
import { Outline } from './outline.tsx';
import { Search } from './search.tsx';
import { useKey } from './use-key.ts';
import { MOST_NEIGHBOURS, usePicture } from './use-picture.ts';
import { useScene } from './use-scene.ts';
import { isMap, useView } from './view.ts';

export function GraphPage(): ReactNode {
  const [, navigate] = useLocation();
  const view = useView();
  const { picture, asked, error, isLoading } = usePicture(view);
  const [scene, drawn] = useScene(picture, view);
  const [isListed, setIsListed] = useState(false);
  const isCurrent = !isLoading && drawn === picture;
  const moves = new Moves(view, picture, !isLoading && !error);

  function select(id: string | undefined): void {
    if (id !== view.node) navigate(moves.select(id));
  }

  useKey('Escape', () => select(undefined));

  return (
    <div className="explorer">
      <h1 className="unseen">Graph</h1>
      <div className="tools">
        <Search onPick={select} />
        <button type="button" className="button panel" aria-expanded={isListed} onClick={() => setIsListed(!isListed)}>
          <List />
          List
        </button>
        <Mode moves={moves} asked={asked} />
      </div>
      {isListed && scene && <Outline scene={scene} moves={moves} />}
      {view.node && <Inspector id={view.node} moves={moves} />}
      <Canvas
        scene={scene}
        selected={view.node}
        isCurrent={isCurrent}
        isListed={isListed}
        onSelect={select}
        onToggle={(id) => moves.canOpen(id) && navigate(moves.toggle(id))}
      />
      <div className="notice">
        {error ? <Failure error={error} /> : !scene && <Loading>Drawing the graph</Loading>}
        {!error && picture?.bubbles.length === 0 && <p className="empty">There is nothing to draw here.</p>}
      </div>
      <div className="footer">
        {view.impact ? <HeatLegend /> : picture && <Filters picture={picture} moves={moves} />}
        {scene && (
          <p className="count" role="status" aria-busy={!isCurrent}>
            <span>{`${plural(scene.bubbles.length, 'node')}, ${plural(scene.arrows.length, 'edge')}`}</span>
            {picture?.isCut && ' · No room to open more'}
            {view.around && ` · At most ${MOST_NEIGHBOURS} for each kind of link`}
            {isMap(view) && <span className="wide-only"> · Double-click to expand</span>}
          </p>
        )}
      </div>
    </div>
  );
}

function Filters({ picture, moves }: { picture: Picture; moves: Moves }): ReactNode {
  const [, navigate] = useLocation();
  const present = new Set(picture.bubbles.map(shownKind));
  if (present.size === 0) return null;
  return (
    <fieldset className="filters panel" aria-label="Kinds to show">
      {NODE_KINDS.filter((kind) => present.has(kind)).map((kind) => (
        <button
          key={kind}
          type="button"
          aria-pressed={!moves.view.hide?.includes(kind)}
          onClick={() => navigate(moves.filter(kind), { replace: true })}
        >
          <Dot colour={colourOf({ kind })} />
          {kindName(kind)}
        </button>
      ))}
    </fieldset>
  );
}
