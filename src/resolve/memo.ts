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
  uses: Basis[] | undefined = undefined;
  lastUser: Basis | undefined = undefined;
  visit = 0;

  /** A result has no key of its own. */
  constructor(readonly key?: number) {}
}

/** Made by a literal, since the engine is slow to construct an instance of a subclass. */
interface Entry<Result> extends Basis {
  fuel: number;
  result: Result;
  /** The least fuel that gives this result. */
  need: number;
  /** A step gave up on the way, so the result holds for exactly this much fuel. */
  isCut: boolean;
  otherVariant: Entry<Result> | undefined;
}

function newEntry<Result>(fuel: number): Entry<Result> {
  return {
    key: undefined,
    uses: undefined,
    lastUser: undefined,
    visit: 0,
    fuel,
    result: undefined as Result,
    need: 0,
    isCut: false,
    otherVariant: undefined,
  };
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
  private current: Entry<unknown> = newEntry(FULL_TANK);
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
      entry = this.fill(newEntry<Result>(fuel), compute);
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
    const root = this.fill(newEntry<Result>(FULL_TANK), work);
    const pending: Basis[] = [root];
    for (let basis = pending.pop(); basis; basis = pending.pop()) {
      const { uses = [] } = basis;
      for (let at = 0; at < uses.length; at++) {
        const next = uses[at] as Basis;
        if (next.visit === visit) continue;
        next.visit = visit;
        if (next.key === undefined) pending.push(next);
        else keys.push(next.key);
      }
    }
    const reads = new Int32Array(keys).sort().filter((key, at, sorted) => at === 0 || key !== sorted[at - 1]);
    return { result: root.result, reads };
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
