// Remembers results together with what they rest on.
//
// Every step from one declaration to another burns fuel, and a step without fuel gives up. That ends cycles, and it
// makes a result a function of its fuel alone, never of what happened to be computed first.

const FULL_TANK = 39;
/** Inference rounds fuel down to a multiple of this, so a result in a cycle has only a few variants. */
const INFERENCE_STEP = 4;
/** Inference leaves this much for following imports, aliases and bases. It nests at most five deep. */
const RESERVE = 20;

/** `declared` follows what is written, `inferred` looks into a body, and `free` is for work that cannot recurse. */
export type Step = 'declared' | 'inferred' | 'free';

/** One outward fact, or a result that rests on some. */
export class Basis {
  uses: Basis[] | undefined;
  lastUser: Basis | undefined;
  visit = 0;

  /** A result has no key of its own. */
  constructor(readonly key?: number) {}
}

class Entry<Result> extends Basis {
  result!: Result;
  /** The least fuel that gives this result. */
  need = 0;
  /** A step gave up on the way, so the result holds for exactly this much fuel. */
  isCut = false;
  otherVariant: Entry<Result> | undefined;

  constructor(readonly fuel: number) {
    super();
  }
}

export type Table<Key, Result> = Map<Key, Entry<Result>>;

function fuelAfter(step: Step, fuel: number): number {
  if (step !== 'inferred') return step === 'free' ? fuel : fuel - 1;
  const left = Math.floor((fuel - 1) / INFERENCE_STEP) * INFERENCE_STEP;
  return left < RESERVE ? -1 : left;
}

function needBefore(step: Step, need: number): number {
  if (step !== 'inferred') return step === 'free' ? need : need + 1;
  return Math.max(RESERVE, Math.ceil(need / INFERENCE_STEP) * INFERENCE_STEP) + 1;
}

export class Memo {
  private current: Entry<unknown> = new Entry(FULL_TANK);
  private visits = 0;

  get<Key, Result>(table: Table<Key, Result>, key: Key, step: Step, compute: () => Result, givenUp: Result): Result {
    const user = this.current;
    const fuel = fuelAfter(step, user.fuel);
    if (fuel < 0) {
      user.isCut = true;
      return givenUp;
    }
    let entry = table.get(key);
    while (entry && (entry.isCut ? entry.fuel !== fuel : entry.need > fuel)) entry = entry.otherVariant;
    if (!entry) {
      entry = this.fill(new Entry<Result>(fuel), compute);
      entry.otherVariant = table.get(key);
      table.set(key, entry);
    }
    user.isCut ||= entry.isCut;
    user.need = Math.max(user.need, needBefore(step, entry.need));
    if (entry.uses) this.restOn(entry);
    return entry.result;
  }

  restOn(basis: Basis): void {
    const user = this.current;
    if (basis.lastUser === user) return;
    basis.lastUser = user;
    if (user.uses) user.uses.push(basis);
    else user.uses = [basis];
  }

  /** Runs `work` with a full tank, and returns every outward fact that it rested on, however indirectly. */
  track<Result>(work: () => Result): { result: Result; reads: Int32Array } {
    const keys: number[] = [];
    const visit = ++this.visits;
    const root = this.fill(new Entry<Result>(FULL_TANK), work);
    const pending: Basis[] = [root];
    for (let basis = pending.pop(); basis; basis = pending.pop()) {
      for (const next of basis.uses ?? []) {
        if (next.visit === visit) continue;
        next.visit = visit;
        if (next.key === undefined) pending.push(next);
        else keys.push(next.key);
      }
    }
    return { result: root.result, reads: Int32Array.from(new Set(keys)).sort() };
  }

  private fill<Result>(entry: Entry<Result>, compute: () => Result): Entry<Result> {
    const user = this.current;
    this.current = entry;
    try {
      entry.result = compute();
      return entry;
    } finally {
      this.current = user;
    }
  }
}
