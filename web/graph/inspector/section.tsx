import type { ReactNode } from 'react';
import { Rows } from '../../ui/rows.tsx';

interface Props {
  title: string;
  /** Where the rows are only the first of more. */
  total?: number;
  children: ReactNode[];
}

/** Rows under a heading, or nothing. */
export function Section({ title, total, children }: Props): ReactNode {
  if (children.length === 0) return null;
  return (
    <section>
      <h3>
        {title}
        {total !== undefined && total > children.length && (
          <span>{` · ${children.length} of ${total.toLocaleString('en')}`}</span>
        )}
      </h3>
      <Rows>{children}</Rows>
    </section>
  );
}
