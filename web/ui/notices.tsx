import { CircleAlert, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Loaded } from '../api.ts';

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

/** What `children` makes of the data, once there is some. */
export function Await<Data>({ of, children }: { of: Loaded<Data>; children(data: Data): ReactNode }): ReactNode {
  if (of.error) return <Failure error={of.error} />;
  return of.data ? children(of.data) : <Loading />;
}
