import { Brain, Check, FolderGit2, LoaderCircle, Users } from 'lucide-react';
import { type ReactNode, useActionState } from 'react';
import { Link } from 'wouter';
import type { Listing } from '../../src/http/app.ts';
import type { Build } from '../../src/http/brains.ts';
import type { Source } from '../../src/http/sources.ts';
import { withParams } from '../address.ts';
import { call } from '../api.ts';
import { useListing } from '../shell/projects.ts';
import { Failure } from '../ui/notices.tsx';

const BUILD_POLL_MS = 500;
const ICONS = { project: FolderGit2, brain: Brain, team: Users };

export function Sidebar({ projects, builds, open }: Listing & { open?: Source }): ReactNode {
  useListing(builds.some(({ state }) => state === 'running') ? BUILD_POLL_MS : 0);
  const links = (listed: Source['kind']): ReactNode => (
    <ul className="plain-list">
      {projects
        .filter(({ kind }) => kind === listed)
        .map((project) => (
          <ProjectLink key={project.id} project={project} isOpen={project === open} />
        ))}
    </ul>
  );
  return (
    <aside className="sidebar" aria-label="Projects and brains">
      <h2>Projects</h2>
      {links('project')}
      <p className="hint">
        <code>codelore init</code> adds another.
      </p>
      {projects.some(({ kind }) => kind === 'team') && (
        <>
          <h2>Team</h2>
          {links('team')}
        </>
      )}
      <h2>Brains</h2>
      {links('brain')}
      <p className="hint">The people, history and discussions of a whole GitHub organisation.</p>
      <BuildForm />
      {builds.map((build) => (
        <BuildProgress key={build.owner} {...build} />
      ))}
    </aside>
  );
}

function ProjectLink({ project: { id, kind, name, folder }, isOpen }: { project: Source; isOpen: boolean }): ReactNode {
  const Icon = ICONS[kind];
  const title = kind === 'project' ? folder : undefined;
  return (
    <li>
      <Link className="row" href={withParams('/', { project: id })} title={title} aria-current={isOpen || undefined}>
        <Icon />
        <span className="truncate">{name}</span>
      </Link>
    </li>
  );
}

function BuildForm(): ReactNode {
  const { mutate } = useListing();
  const [error, build] = useActionState(async (_: Error | undefined, form: FormData) => {
    try {
      await call('/api/brains', { body: { owner: form.get('owner') } });
      await mutate();
    } catch (failure) {
      return failure as Error;
    }
  }, undefined);
  return (
    <form action={build}>
      <input
        className="field"
        name="owner"
        aria-label="Organisation"
        placeholder="Organisation, such as pallets"
        required
      />
      <button className="button" type="submit">
        Build brain
      </button>
      {error && <Failure error={error} />}
    </form>
  );
}

function BuildProgress({ owner, state, message }: Build): ReactNode {
  if (state === 'failed') return <Failure error={`${owner}: ${message}`} />;
  return (
    <p className="build" role="status">
      {state === 'done' ? <Check /> : <LoaderCircle className="spin" />}
      <span>
        <strong>{owner}</strong> {message}
      </span>
    </p>
  );
}
