/** Loads each value once, however many wait for it. A failure is not kept. */
export class Kept {
  private readonly kept = new Map<string, Promise<unknown>>();

  value<Value>(key: string, load: () => Promise<Value>): Promise<Value> {
    if (!this.kept.has(key)) {
      const loading = load();
      loading.catch(() => this.kept.delete(key));
      this.kept.set(key, loading);
    }
    return this.kept.get(key) as Promise<Value>;
  }

  /** Those that are not yet kept are loaded together. */
  values<Value>(keys: readonly string[], load: (missing: string[]) => Promise<Value[]>): Promise<Value[]> {
    const missing = [...new Set(keys)].filter((key) => !this.kept.has(key));
    const loading = load(missing);
    return Promise.all(keys.map((key) => this.value(key, async () => (await loading)[missing.indexOf(key)] as Value)));
  }
}
