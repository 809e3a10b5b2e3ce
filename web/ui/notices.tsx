import { CircleAlert, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';

export function Loading({ children = 'Loading' }: { children?: ReactNode }): ReactNode {
  return (
    <p className="loading" role="status">
      <LoaderCircle className="spin" />
      {children}
    </p>
  );
}

export function Failure({ error }: { error: Error | string }): ReactNode {
  return (
    <p className="failure" role="alert">
      <CircleAlert />
      <span>{typeof error === 'string' ? error : error.message}</span>
    </p>
  );
}
