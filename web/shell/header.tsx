import { ChevronsUpDown, House, MessageSquare, Moon, Sun, Waypoints } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Link, useLocation } from 'wouter';
import { inProject, withParams } from '../address.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { useLiveUpdates } from './live.ts';
import { useListing, useProject } from './projects.ts';
import { chosenTheme, useTheme } from './theme.ts';

const PAGES = [
  { path: '/', name: 'Home', Icon: House },
  { path: '/graph', name: 'Graph', Icon: Waypoints },
  { path: '/chat', name: 'Chat', Icon: MessageSquare },
];

export function Header(): ReactNode {
  const [here] = useLocation();
  const project = useProject();
  useEffect(() => {
    const page = PAGES.find(({ path }) => path === here)?.name;
    document.title = [page, project?.name, 'Codelore'].filter(Boolean).join(' · ');
  }, [here, project]);

  return (
    <header className="header">
      <Link className="brand" href={inProject('/')} aria-label="Codelore">
        <img src="/icon.svg" alt="" width={24} height={24} />
        <span className="wide-only">Codelore</span>
      </Link>
      <ProjectPicker />
      <nav aria-label="Pages">
        {PAGES.map(({ path, name, Icon }) => (
          <Link key={path} href={inProject(path)} aria-label={name} aria-current={path === here ? 'page' : undefined}>
            <Icon />
            <span className="wide-only">{name}</span>
          </Link>
        ))}
      </nav>
      {project && <LiveStatus />}
      <ThemeSwitch />
    </header>
  );
}

const GROUPS = { project: 'Projects', brain: 'Brains', team: 'Team' };

function ProjectPicker(): ReactNode {
  const [here, navigate] = useLocation();
  const projects = useListing().data?.projects ?? [];
  const open = useProject();
  if (projects.length === 0) return null;
  return (
    <div className="picker">
      <select
        aria-label="Project"
        value={open?.id ?? ''}
        onChange={({ target }) => navigate(withParams(here, { project: target.value }))}
      >
        {!open && <option value="">Pick a project</option>}
        {Object.entries(GROUPS).map(([kind, label]) => {
          const members = projects.filter((project) => project.kind === kind);
          return (
            members.length > 0 && (
              <optgroup key={kind} label={label}>
                {members.map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
              </optgroup>
            )
          );
        })}
      </select>
      <ChevronsUpDown />
    </div>
  );
}

function LiveStatus(): ReactNode {
  const { state, message } = useLiveUpdates();
  return (
    <p className={`live ${state}`} role="status" title={message}>
      <span className="truncate">{{ live: 'Live', offline: 'Offline', working: message }[state]}</span>
    </p>
  );
}

function ThemeSwitch(): ReactNode {
  const other = useTheme() === 'dark' ? 'light' : 'dark';
  return (
    <IconButton
      icon={other === 'dark' ? Moon : Sun}
      label={`Use the ${other} theme`}
      onClick={() => chosenTheme.set(other)}
    />
  );
}
