import type { ReactNode } from 'react';
import { useListing, useProject } from '../shell/projects.ts';
import { Await, Failure } from '../ui/notices.tsx';
import { Dashboard } from './dashboard.tsx';
import { Sidebar } from './sidebar.tsx';

export function HomePage(): ReactNode {
  const project = useProject();
  return (
    <div className="home">
      <Await of={useListing()}>
        {(listing) => (
          <>
            {project ? <Dashboard project={project} /> : <NoProject hasOthers={listing.projects.length > 0} />}
            <Sidebar {...listing} open={project} />
          </>
        )}
      </Await>
    </div>
  );
}

function NoProject({ hasOthers }: { hasOthers: boolean }): ReactNode {
  return (
    <div className="dashboard">
      <h1>Welcome to Codelore</h1>
      {hasOthers && <Failure error="This server has no such project. Pick one from the list." />}
      <p className="muted">
        Run <code>codelore init</code> in a repository to add it here, or build the brain of a GitHub organisation.
      </p>
    </div>
  );
}
