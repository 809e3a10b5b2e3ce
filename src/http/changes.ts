// Tells open pages when their graph has changed. A graph is followed only while a page listens.
import { once } from 'node:events';
import { Hono } from 'hono';
import { TreeWatch } from '../live/watch/tree.ts';
import { messageOf } from '../platform/errors.ts';
import type { Version } from '../questions/explorer/version.ts';
import { type Env, streamLines } from './messages.ts';
import { askSource, type Source } from './sources.ts';

export type Change = Version | { progress: string } | { error: string };

/** A save is several writes, and a checkout is many saves. */
const SETTLE_MS = 80;
/** For a graph that has no files to watch. */
const POLL_MS = 3000;

class Feed {
  readonly listeners = new Set<(change: Change) => void>();
  private readonly source: Source;
  private readonly watch?: TreeWatch;
  private timer?: NodeJS.Timeout;
  private checks = Promise.resolve();
  private version?: string;

  constructor(source: Source) {
    this.source = source;
    if (source.kind !== 'project') return;
    const changed = (): void => this.checkIn(SETTLE_MS);
    this.watch = new TreeWatch(source.folder, { onChange: changed, onCommit: changed });
    this.watch.start().then(changed);
  }

  /** A new listener hears the version, even if it is not new. */
  greet(): void {
    this.version = undefined;
    this.checkIn(0);
  }

  close(): void {
    clearTimeout(this.timer);
    this.watch?.close();
  }

  private checkIn(delay: number): void {
    clearTimeout(this.timer);
    if (this.listeners.size === 0) return;
    this.timer = setTimeout(() => {
      this.checks = this.checks.then(() => this.check());
    }, delay);
  }

  private async check(): Promise<void> {
    try {
      const onProgress = (progress: string): void => {
        // Only a version tells a listener that the work has ended, so one must follow even if it is not new.
        this.version = undefined;
        this.send({ progress });
      };
      const { version } = (await askSource(this.source, 'version', {}, { onProgress })).data as Version;
      if (version !== this.version) this.send({ version });
      this.version = version;
    } catch (error) {
      this.version = undefined;
      this.send({ error: messageOf(error) });
    }
    if (!this.watch) this.checkIn(POLL_MS);
  }

  private send(change: Change): void {
    for (const listener of this.listeners) listener(change);
  }
}

const feeds = new Map<string, Feed>();

export const changeRoutes = new Hono<Env>().get('/changes', (c) =>
  streamLines<Change>(c, async (send, gone) => {
    const { source } = c.var;
    const feed = feeds.get(source.id) ?? new Feed(source);
    feeds.set(source.id, feed);
    feed.listeners.add(send);
    feed.greet();
    await once(gone, 'abort');
    feed.listeners.delete(send);
    if (feed.listeners.size > 0) return;
    feed.close();
    feeds.delete(source.id);
  }),
);
