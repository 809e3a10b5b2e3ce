import { rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeAtomically } from '../platform/atomic.ts';
import { messageOf } from '../platform/errors.ts';
import { findRoot } from '../platform/paths.ts';
import { buildId, buildOnDisk } from '../platform/program.ts';
import { readAddress } from './client.ts';
import { daemonStatus, spawnDaemon } from './control.ts';
import { projectFinder } from './discovery.ts';
import { Followed } from './followed.ts';
import { takeDaemonLock } from './lock.ts';
import { log } from './log.ts';
import { isProject, register, registeredRoots, unregister } from './projects.ts';
import { type Address, type Call, daemonFile, type Status } from './protocol.ts';
import { listen } from './server.ts';

const TICK_MS = 5000;
const TICKS_PER_SEARCH = 4;
/** A worker is let go after this long. It stays longer in the few projects where an agent was last at work. */
const IDLE_MS = 15_000;
const FAVOURED_IDLE_MS = 10 * 60_000;
const MOST_FAVOURED = 4;

class Daemon {
  private readonly projects = new Map<string, Followed>();
  private readonly findProjects = projectFinder(homedir());
  private readonly startedAt = new Date().toISOString();
  private address?: Address;
  private closeSocket?: () => void;
  private ticks = 0;

  async start(): Promise<void> {
    const { socket, close } = await listen((call, onProgress) => this.handle(call, onProgress));
    this.closeSocket = close;
    this.address = { pid: process.pid, socket, build: buildId() };
    log(`started, pid ${process.pid}`);
    for (const root of registeredRoots()) this.follow(root);
    writeAtomically(daemonFile('address.json'), JSON.stringify(this.address));
    setInterval(() => this.tick(), TICK_MS);
    await this.search();
  }

  stop(reason: string, status = 0): void {
    log(`stopped: ${reason}`);
    for (const project of this.projects.values()) project.close();
    if (readAddress()?.pid === process.pid) rmSync(daemonFile('address.json'));
    this.closeSocket?.();
    process.exit(status);
  }

  private async handle(call: Call, onProgress: (message: string) => void): Promise<unknown> {
    if (call.kind === 'ask' || call.kind === 'hook') {
      const { root, ...task } = call;
      const project = this.follow(root);
      // A new worker would run the new code, under a caller who expects the old.
      if (project && !project.isWarm) this.leaveIfReplaced();
      return project?.perform(task, onProgress);
    }
    if (call.kind === 'register') await this.follow(call.root)?.warm(call.fromAgent);
    if (call.kind === 'stop') setImmediate(() => this.stop('asked to'));
    const projects = [...this.projects.values()].map((project) => project.status());
    return { ...(this.address as Address), startedAt: this.startedAt, projects } satisfies Status;
  }

  /** Starts or stops following `root`, according to whether it is a project. */
  private follow(root: string): Followed | undefined {
    let project = this.projects.get(root);
    if (isProject(root)) {
      if (!project) log(`${root}: following`);
      project ??= new Followed(root);
      this.projects.set(root, project);
      return project;
    }
    if (project) {
      log(`${root}: no longer a project`);
      project.close();
      this.projects.delete(root);
      unregister(root);
    }
    return undefined;
  }

  private async search(): Promise<void> {
    // A project on a disk that was not mounted at the start may be there now.
    for (const root of registeredRoots()) this.follow(root);
    for (const folder of this.findProjects().filter((each) => !this.projects.has(each))) {
      try {
        const root = findRoot(folder);
        if (this.projects.has(root) || !isProject(root)) continue;
        await register(root);
        this.follow(root);
      } catch (error) {
        log(`${folder}: ${messageOf(error)}`);
      }
    }
  }

  private tick(): void {
    if (readAddress()?.pid !== process.pid) this.stop('its data folder is gone');
    this.leaveIfReplaced();
    for (const root of this.projects.keys()) this.follow(root);
    this.releaseIdle();
    if (++this.ticks % TICKS_PER_SEARCH === 0) this.search();
  }

  private releaseIdle(): void {
    const now = Date.now();
    const warm = [...this.projects.values()].filter(({ isWarm }) => isWarm).sort((a, b) => b.agentAt - a.agentAt);
    warm.forEach((project, place) => {
      const isFavoured = place < MOST_FAVOURED && now - project.agentAt < FAVOURED_IDLE_MS;
      if (!isFavoured && now - project.usedAt > IDLE_MS) project.release();
    });
  }

  /** After an upgrade the new build takes over. The failing status makes a service manager start it, if one runs this. */
  private leaveIfReplaced(): void {
    let build: string;
    try {
      build = buildOnDisk();
    } catch {
      this.stop('its program is gone', 1);
      return;
    }
    if (build === buildId()) return;
    spawnDaemon();
    this.stop('its program was replaced', 1);
  }
}

/** Becomes the user's daemon. False if there is one already. */
export async function runDaemon(): Promise<boolean> {
  // Whoever asks whether a daemon is alive takes the lock for a moment, and a daemon that hands over still has it.
  for (let tries = 0; !takeDaemonLock(); tries++) {
    if (tries === 40 || (await daemonStatus())?.build === buildId()) return false;
    await sleep(25);
  }
  rmSync(daemonFile('address.json'), { force: true });
  const daemon = new Daemon();
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => daemon.stop(signal));
  process.on('uncaughtException', (error) => daemon.stop(error.stack ?? messageOf(error), 1));
  await daemon.start();
  return true;
}
