import { messageOf, UsageError } from '../platform/errors.ts';
import { brainFolder } from '../project/brain.ts';

const REPOSITORIES = 8;

export interface Build {
  owner: string;
  state: 'running' | 'done' | 'failed';
  /** The latest progress, or the cause of the failure. */
  message: string;
}

/** A build belongs to the server, so that it goes on when the page is closed. */
export class Builds {
  private readonly byOwner = new Map<string, Build>();
  private readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  list(): Build[] {
    return [...this.byOwner.values()];
  }

  start(name: unknown): Build {
    if (typeof name !== 'string' || name.trim() === '') throw new UsageError('Name a GitHub organisation or user.');
    // Refuses a name that cannot be one.
    brainFolder(name.trim());
    const owner = name.trim().toLowerCase();
    const earlier = this.byOwner.get(owner);
    if (earlier?.state === 'running') return earlier;
    const build: Build = { owner, state: 'running', message: 'Finding the most active repositories' };
    this.byOwner.set(owner, build);
    this.run(build).then(
      (message) => Object.assign(build, { state: 'done', message }),
      (error) => Object.assign(build, { state: 'failed', message: messageOf(error) }),
    );
    return build;
  }

  private async run(build: Build): Promise<string> {
    const { buildFromGitHub } = await import('../project/github.ts');
    const onProgress = (message: string): void => {
      build.message = message;
    };
    const onPause = (seconds: number): void => onProgress(`Waiting ${seconds} s for GitHub's rate limit`);
    const report = await buildFromGitHub(build.owner, REPOSITORIES, { folder: this.folder, onProgress, onPause });
    return `Built from ${report.repositories.join(', ')}`;
  }
}
