// Collections of 32-bit integers for a build's innermost loops. They give the garbage collector nothing to trace or copy.

export class IntList {
  /** It is replaced when the list grows, and is longer than the list. */
  items: Int32Array;
  length = 0;

  constructor(capacity: number) {
    this.items = new Int32Array(capacity);
  }

  /** Adds `count` zeros for the caller to overwrite, and returns the index of the first. */
  extend(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.items.length) {
      const larger = new Int32Array(2 * this.length);
      larger.set(this.items);
      this.items = larger;
    }
    return start;
  }

  push(item: number): void {
    const at = this.extend(1);
    this.items[at] = item;
  }

  toArray(): Int32Array {
    return this.items.slice(0, this.length);
  }
}

/** Zero is not a value: it stands for none. */
export class IntMap {
  size = 0;
  /** Each key is followed by its value. */
  private slots: Int32Array;

  constructor(expectedSize = 0) {
    this.slots = new Int32Array(4 << Math.ceil(Math.log2(expectedSize + 16)));
  }

  get(key: number): number {
    return this.slots[this.find(key) + 1] as number;
  }

  set(key: number, value: number): void {
    const at = this.find(key);
    if (this.slots[at + 1] === 0) this.size++;
    this.slots[at] = key;
    this.slots[at + 1] = value;
    if (4 * this.size > this.slots.length) this.grow();
  }

  sortedKeys(): Int32Array {
    const keys = new Int32Array(this.size);
    for (let at = 0, count = 0; at < this.slots.length; at += 2)
      if (this.slots[at + 1] !== 0) keys[count++] = this.slots[at] as number;
    return keys.sort();
  }

  private find(key: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    const mixed = Math.imul(key, 0x9e3779b1);
    let at = (mixed ^ (mixed >> 15)) & mask;
    while (slots[at + 1] !== 0 && slots[at] !== key) at = (at + 2) & mask;
    return at;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    this.size = 0;
    for (let at = 0; at < old.length; at += 2)
      if (old[at + 1] !== 0) this.set(old[at] as number, old[at + 1] as number);
  }
}
