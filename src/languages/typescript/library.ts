// Only what carries a project's types from one place to another. Anything left out counts as outside the project.
import { AWAITED, BUILT_INS, ELEMENT, REACT, REF_VALUE, STORE_VALUE, SVELTE_STORE, VUE } from './keys.ts';

const visitors = (names: string, result: string): string =>
  names
    .split(' ')
    .map((name) => `${name}(visit: (item: T, index: number) => void): ${result};`)
    .join('\n');

const builtIns = `
export interface Iterable<T> { '${ELEMENT}': T }
export interface Generator<T> extends Iterable<T> { next(): { value: T }; toArray(): T[] }
export interface Record<K, V> { [key: string]: V }

export class Array<T> implements Iterable<T> {
  [index: number]: T;
  static from<T>(items: Iterable<T>): T[];
  static from<T, U>(items: Iterable<T>, convert: (item: T, index: number) => U): U[];
  static of<T>(...items: T[]): T[];
  at(): T; pop(): T; shift(): T;
  push(...items: T[]): number; unshift(...items: T[]): number;
  slice(): T[]; splice(): T[]; toSpliced(): T[]; reverse(): T[]; toReversed(): T[]; fill(): T[]; with(): T[];
  concat(...more: T[][]): T[];
  flat(): T[];
  values(): Generator<T>;
  entries(): Generator<[number, T]>;
  ${visitors('forEach some every findIndex findLastIndex', 'number')}
  ${visitors('find findLast', 'T')}
  ${visitors('filter', 'T[]')}
  sort(compare: (a: T, b: T) => number): T[];
  toSorted(compare: (a: T, b: T) => number): T[];
  map<U>(convert: (item: T, index: number) => U): U[];
  flatMap<U>(convert: (item: T, index: number) => U[]): U[];
  reduce(add: (sum: T, item: T) => T): T;
  reduce<U>(add: (sum: U, item: T) => void, start: U): U;
  reduceRight<U>(add: (sum: U, item: T) => void, start: U): U;
}

export class Set<T> implements Iterable<T> {
  constructor(items?: Iterable<T>);
  add(item: T): this;
  keys(): Generator<T>; values(): Generator<T>;
  forEach(visit: (item: T) => void): void;
}

export class Map<K, V> implements Iterable<[K, V]> {
  constructor(entries?: Iterable<[K, V]>);
  get(key: K): V;
  set(key: K, value: V): this;
  keys(): Generator<K>; values(): Generator<V>; entries(): Generator<[K, V]>;
  forEach(visit: (value: V, key: K) => void): void;
}

// A project adds its own globals to these types.
export const window: Window;
export const navigator: Navigator;

// The compilers of Vue and Svelte provide these without an import.
export function defineProps<T>(): T;
export function withDefaults<T>(props: T, defaults: unknown): T;
export function $state<T>(initial: T): T;
export function $derived<T>(value: T): T;
export namespace $state { function raw<T>(initial: T): T; function snapshot<T>(value: T): T }
export namespace $derived { function by<T>(compute: () => T): T }

export class WeakRef<T> { constructor(target: T); deref(): T }

export class Promise<T> {
  '${AWAITED}': T;
  constructor(start: (resolve: (value: T) => void, reject: () => void) => void);
  then<U>(next: (value: T) => U | Promise<U>): Promise<U>;
  catch(): Promise<T>; finally(): Promise<T>;
}

export {
  Array as ReadonlyArray, Array as ArrayLike, Set as ReadonlySet, Map as ReadonlyMap, Map as WeakMap,
  Promise as PromiseLike, Iterable as AsyncIterable, Generator as AsyncGenerator, Generator as Iterator,
  Generator as IterableIterator, Generator as AsyncIterableIterator,
};
`;

const react = `
export interface RefObject<T> { current: T }
export interface Context<T> { '[value]': T }
export type FC<P> = (props: P) => void;
export type PropsWithChildren<P> = P;
export class Component<P, S> {
  constructor(props: P);
  props: P;
  state: S;
  setState(update: (state: S, props: P) => void): void;
}
export function createContext<T>(initial: T): Context<T>;
export function useContext<T>(context: Context<T>): T;
export function createRef<T>(): RefObject<T>;
export function useRef<T>(initial: T): RefObject<T>;
export function useState<T>(initial: T | (() => T)): [T, (update: (before: T) => T) => void];
export function useMemo<T>(make: () => T): T;
export function useCallback<T>(callback: T): T;
export function memo<T>(component: T): T;
export function forwardRef<R, P>(render: (props: P, ref: RefObject<R>) => void): FC<P>;
export { RefObject as MutableRefObject, FC as FunctionComponent, FC as ComponentType, Component as PureComponent };
import * as everything from '${REACT}';
export default everything;
`;

const vue = `
export interface Ref<T> { value: T; '${REF_VALUE}': T }
export type PropType<T> = T;
export function ref<T>(initial: T): Ref<T>;
export function computed<T>(get: () => T): Ref<T>;
export function reactive<T>(value: T): T;
export function unref<T>(value: T | Ref<T>): T;
export function inject<T>(): T;
export function watch<T>(source: Ref<T> | (() => T), changed: (now: T, before: T) => void): void;
export {
  Ref as ComputedRef, Ref as ShallowRef, ref as shallowRef, ref as useTemplateRef, unref as toValue,
  reactive as shallowReactive, reactive as readonly, reactive as markRaw, reactive as toRaw,
};
`;

const svelteStore = `
export interface Writable<T> {
  '${STORE_VALUE}': T;
  subscribe(changed: (value: T) => void): void;
  update(change: (value: T) => T): void;
}
export function writable<T>(initial: T): Writable<T>;
export function derived<T, U>(store: Writable<T>, compute: (value: T) => U): Writable<U>;
export function get<T>(store: Writable<T>): T;
export { Writable as Readable, writable as readable };
`;

export const library: Readonly<Record<string, string>> = {
  [BUILT_INS]: builtIns,
  [REACT]: react,
  [VUE]: vue,
  [SVELTE_STORE]: svelteStore,
};
