// The rows that Home and the inspector list nodes, people and events in.
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Brief } from '../../src/questions/format.ts';
import type { Event } from '../../src/questions/history/events.ts';
import { colourOf, Dot } from './kinds.tsx';
import { Ago } from './time.tsx';

interface RowProps {
  href: string;
  lead: ReactNode;
  title: string;
  detail?: ReactNode;
  aside?: ReactNode;
}

export function Row({ href, lead, title, detail, aside }: RowProps): ReactNode {
  return (
    <li>
      <Link className="row" href={href}>
        {lead}
        <span className="words">
          <span className="truncate" title={title}>
            {title}
          </span>
          {detail && <small className="truncate">{detail}</small>}
        </span>
        {aside && <small>{aside}</small>}
      </Link>
    </li>
  );
}

export const nameOf = ({ qualname, name }: Brief): string => qualname || name;
export const placeOf = ({ path, line, qualname }: Brief): string => (qualname ? `${path}:${line}` : path);

export function NodeRow({ node, ...rest }: { node: Brief } & Pick<RowProps, 'href' | 'aside'>): ReactNode {
  return <Row lead={<Dot colour={colourOf(node)} />} title={nameOf(node)} detail={placeOf(node)} {...rest} />;
}

function Avatar({ name }: { name: string }): ReactNode {
  const initials = name.split(/\s+/, 2).map((word) => [...word][0]);
  const hue = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  return (
    <span className="avatar" style={{ background: `oklch(0.7 0.14 ${hue} / 0.25)` }} aria-hidden>
      {initials.join('').toUpperCase()}
    </span>
  );
}

type PersonProps = { name: string; share?: number } & Pick<RowProps, 'href' | 'detail'>;

export function PersonRow({ name, share, ...rest }: PersonProps): ReactNode {
  const aside = share !== undefined && `${Math.round(100 * share)}%`;
  return <Row lead={<Avatar name={name} />} title={name} aside={aside} {...rest} />;
}

export function EventRow({ event, href }: { event: Event; href: string }): ReactNode {
  return (
    <Row
      href={href}
      lead={<Dot colour={colourOf(event)} />}
      title={event.title || event.ref}
      detail={[event.ref, event.author?.name].filter(Boolean).join(' · ')}
      aside={event.time && <Ago time={event.time} />}
    />
  );
}

/** A list, or `empty` in its place. */
export function Rows({ children, empty }: { children: ReactNode[]; empty?: string }): ReactNode {
  if (children.length === 0) return empty && <p className="empty">{empty}</p>;
  return <ul className="plain-list">{children}</ul>;
}
