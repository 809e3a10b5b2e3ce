/** Loads each value once, however many wait for it. A failure is not kept. */
export class Kept {
  private readonly values = new Map<string, Promise<unknown>>();

  value<Value>(key: string, load: () => Promise<Value>): Promise<Value> {
    if (!this.values.has(key)) {
      const loading = load();
      loading.catch(() => this.values.delete(key));
      this.values.set(key, loading);
    }
    return this.values.get(key) as Promise<Value>;
  }
}
