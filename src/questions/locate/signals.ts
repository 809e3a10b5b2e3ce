/** What is known for each file or symbol, by id. */
export class Signals<Name extends string> {
  readonly byId = new Map<string, Partial<Record<Name, number>>>();

  add(id: string, name: Name, amount: number): void {
    const values: Partial<Record<Name, number>> = this.byId.get(id) ?? {};
    values[name] = (values[name] ?? 0) + amount;
    this.byId.set(id, values);
  }

  get(id: string, name: Name): number {
    return this.byId.get(id)?.[name] ?? 0;
  }

  score(id: string, weights: Record<Name, number>): number {
    const values = this.byId.get(id);
    let score = 0;
    for (const name in values) score += weights[name] * (values[name] ?? 0);
    return score;
  }
}
