import { RefreshCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { groupBy } from '../../src/platform/collections.ts';
import type { Overview } from '../../src/questions/architecture/overview.ts';
import { plural, some } from '../../src/questions/format.ts';
import { inProject } from '../address.ts';

/** The modules as courses of bricks, each as wide as its size allows. */
export function Layers({ modules, moduleCount, cycles }: Overview): ReactNode {
  return (
    <>
      <ol className="plain-list layers">
        {[...groupBy(modules, ({ layer }) => layer)].map(([layer, members]) => (
          <li key={layer}>
            <small className="muted" title={`Layer ${layer}`}>
              L{layer}
            </small>
            <div>
              {members.map(({ id, name, lines, owners: [owner] }) => (
                <Link
                  key={id}
                  href={inProject('/graph', { node: id })}
                  style={{ flexGrow: lines }}
                  title={[name, plural(lines, 'line'), owner?.name].filter(Boolean).join(' · ')}
                >
                  <span className="truncate">{name.slice(name.lastIndexOf('/') + 1)}</span>
                  <small>{lines.toLocaleString('en', { notation: 'compact' })}</small>
                </Link>
              ))}
            </div>
          </li>
        ))}
      </ol>
      {moduleCount > modules.length && (
        <p className="remark">The graph also has {plural(moduleCount - modules.length, 'smaller module')}.</p>
      )}
      {cycles.slice(0, 3).map((cycle) => (
        <p key={cycle[0]} className="remark">
          <RefreshCcw /> {some(cycle, 4)} form a cycle.
        </p>
      ))}
    </>
  );
}
