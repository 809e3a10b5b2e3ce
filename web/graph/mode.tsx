import { ChevronRight, X } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'wouter';
import { plural } from '../../src/questions/format.ts';
import { inProject } from '../address.ts';
import { colourOf, Dot } from '../ui/kinds.tsx';
import type { Moves } from './moves.ts';
import { HEAT } from './palette.ts';

const LEGEND = [
  ...HEAT.slice(1).map((colour, at) => [plural(at + 1, 'hop'), colour] as const),
  ['Test', colourOf({ kind: 'Test' })] as const,
];

/** Says what is shown, and leads back from it. */
export function Mode({ moves, asked }: { moves: Moves; asked?: string }): ReactNode {
  const { impact, around, chat, node } = moves.view;
  if (!impact && !around && !chat) return <Trail moves={moves} />;
  const name = moves.bubble(around ?? impact)?.name ?? (around ?? impact)?.split('::').at(-1);
  return (
    <div className="mode panel">
      <span className="muted">{chat ? 'Reasoning path' : around ? 'Neighbours of' : 'Impact of'}</span>
      <strong className="truncate">{chat ? asked : name}</strong>
      {chat && <Link href={inProject('/chat', { chat })}>Back to chat</Link>}
      <Link className="icon-button" href={moves.afresh({ node })} aria-label="Back to the map" title="Back to the map">
        <X />
      </Link>
    </div>
  );
}

export function HeatLegend(): ReactNode {
  return (
    <p className="legend panel">
      {LEGEND.map(([name, colour]) => (
        <span key={name}>
          <Dot colour={colour} /> {name}
        </span>
      ))}
    </p>
  );
}

function Trail({ moves }: { moves: Moves }): ReactNode {
  const around = moves.around(moves.view.node).filter(({ name }, at, all) => name !== all[at + 1]?.name);
  if (around.length === 0) return null;
  return (
    <nav className="mode trail panel wide-only" aria-label="What holds the selection">
      {around.map(({ id, name }, at) => (
        <Fragment key={id}>
          {at > 0 && <ChevronRight />}
          <Link className="truncate" href={moves.select(id)}>
            {name}
          </Link>
        </Fragment>
      ))}
    </nav>
  );
}
