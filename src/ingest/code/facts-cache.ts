import type { FileFacts } from '../../languages/facts.ts';

/** In stored bytes. Decoded, with what the resolver works out from them, facts take many times that. */
const CAPACITY = 48_000_000;

/** Decoded facts. A long-lived project keeps them from one update to the next. */
export class FactsCache {
  /** The revision of the ledger that the facts are from. */
  revision: string | undefined;
  private readonly entries = new Map<string, { facts: FileFacts; size: number }>();
  private size = 0;

  get isFull(): boolean {
    return this.size > CAPACITY;
  }

  get(path: string): FileFacts | undefined {
    return this.entries.get(path)?.facts;
  }

  put(facts: FileFacts, size: number): FileFacts {
    this.remove(facts.path);
    this.entries.set(facts.path, { facts, size });
    this.size += size;
    return facts;
  }

  remove(path: string): void {
    this.size -= this.entries.get(path)?.size ?? 0;
    this.entries.delete(path);
  }

  clear(): void {
    this.entries.clear();
    this.size = 0;
  }
}
