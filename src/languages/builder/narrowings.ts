import type { Expr } from '../facts.ts';

/** What tests such as `isinstance` have proved so far, by the dotted path of what they tested. */
export class Narrowings {
  private readonly current = new Map<string, Expr>();
  private readonly undo: { path: string; before: Expr | undefined }[] = [];

  get isEmpty(): boolean {
    return this.current.size === 0;
  }

  get(path: string): Expr | undefined {
    return this.current.get(path);
  }

  set(path: string, narrowed: Expr): void {
    this.undo.push({ path, before: this.current.get(path) });
    this.current.set(path, narrowed);
  }

  /** An assignment ends what was proved of the variable and of its members. */
  forget(name: string): void {
    for (const path of this.current.keys())
      if (path.startsWith(name) && (path.length === name.length || path[name.length] === '.'))
        this.current.delete(path);
  }

  mark(): number {
    return this.undo.length;
  }

  /** Takes back what was proved since the mark. What an assignment ended stays ended. */
  restore(mark: number): void {
    if (mark === this.undo.length) return;
    for (const { path, before } of this.undo.splice(mark).reverse()) {
      if (before === undefined) this.current.delete(path);
      else if (this.current.has(path)) this.current.set(path, before);
    }
  }
}
