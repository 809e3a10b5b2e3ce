import { describe, expect, it } from 'vitest';
import { callsOf } from './support.ts';

const pets = `
export class Cat { speak() {} static make() { return new Cat(); } }
export class Dog { speak() {} }
export const isCat = (pet: unknown): pet is Cat => true;
`;

/** In each of these, `main` makes a cat speak, and never a dog. */
const cases = {
  'an annotation': 'function main(pet: Cat) { pet.speak(); }',
  'a construction': 'function main() { const pet = new Cat(); pet.speak(); }',
  'a static factory': 'function main() { Cat.make().speak(); }',
  'a later assignment': 'function main() { let pet: any = new Dog(); pet = new Cat(); pet.speak(); }',
  'a module variable assigned elsewhere':
    'let pet; function start() { pet = new Cat(); } function main() { pet.speak(); }',
  'an inferred result': 'const get = () => new Cat(); function main() { get().speak(); }',
  await: 'async function get() { return new Cat(); } async function main() { (await get()).speak(); }',
  'a promise callback': 'function main(pet: Promise<Cat>) { pet.then((it) => it.speak()); }',
  'Promise.all':
    'async function main(a: Promise<Dog>, b: Promise<Cat>) { const [, c] = await Promise.all([a, b]); c.speak(); }',
  'an optional': 'function main(pet?: Cat | null) { pet?.speak(); }',
  'a loop': 'function main(all: readonly Cat[]) { for (const pet of all) pet.speak(); }',
  'a generator': 'function* all() { yield new Cat(); } function main() { for (const pet of all()) pet.speak(); }',
  'an iterable class':
    'class Box { *[Symbol.iterator]() { yield new Cat(); } } function main(box: Box) { for (const pet of box) pet.speak(); }',
  'array methods': 'function main(all: Dog[]) { all.filter(Boolean).map(() => new Cat())[0].speak(); }',
  "a map's entries": 'function main(all: Map<Dog, Cat>) { for (const [, pet] of all) pet.speak(); }',
  'a set spread into a list': 'function main(all: Set<Cat>) { [...all].forEach((pet) => pet.speak()); }',
  'a record': 'function main(all: Record<string, Cat>) { all.tom.speak(); }',
  'Object.values': 'function main(all: { [name: string]: Cat }) { Object.values(all).map((pet) => pet.speak()); }',
  'a tuple': 'function main(pair: [Dog, Cat]) { pair[1].speak(); }',
  destructuring: 'function main({ a: { b } }: { a: { b: Cat; c: Dog } }) { b.speak(); }',
  'a default value': 'function main({ pet = new Cat() }) { pet.speak(); }',
  'an object spread': 'function main() { const a = { pet: new Cat() }; ({ ...a, n: 1 }).pet.speak(); }',
  'utility types': "interface Home { pet: Cat } function main(home: Partial<Pick<Home, 'pet'>>) { home.pet.speak(); }",
  'an indexed type': "interface Home { pet: Cat } function main(pet: Home['pet']) { pet.speak(); }",
  ReturnType: 'const get = () => new Cat(); function main(pet: ReturnType<typeof get>) { pet.speak(); }',
  'a generic function': 'function same<T>(it: T): T { return it; } function main() { same(new Cat()).speak(); }',
  'a generic class':
    'class Box<T> { constructor(readonly item: T) {} } function main() { new Box(new Cat()).item.speak(); }',
  'a bound': 'function main<T extends Cat>(pet: T) { pet.speak(); }',
  'an overload':
    'function get(a: number, b: number): Dog; function get(a: number): Cat; function get() {} function main() { get(1).speak(); }',
  'a getter': 'class Home { get pet() { return new Cat(); } } function main(home: Home) { home.pet.speak(); }',
  'a field set in the constructor':
    'class Home { pet; constructor() { this.pet = new Cat(); } } function main(home: Home) { home.pet.speak(); }',
  instanceof: 'function main(pet: Cat | Dog) { if (pet instanceof Cat) pet.speak(); }',
  'an early return': 'function main(pet: Cat | Dog) { if (pet instanceof Dog) return; pet.speak(); }',
  'a type guard': 'function main(home: { pet: Cat | Dog }) { return isCat(home.pet) && home.pet.speak(); }',
  'a cast': 'function main(pet: Dog) { (pet as unknown as Cat).speak(); }',
  "a callback's place":
    'function each(options: { visit: (pet: Cat) => void }) {} function main() { each({ visit: (pet) => pet.speak() }); }',
  "a function's declared type": 'type Visit = (pet: Cat) => void; const main: Visit = (pet) => pet.speak();',
  'a declared result': 'function main(): (pet: Cat) => void { return (pet) => pet.speak(); }',
  "a component's props":
    'const List = (props: { onPick: (pet: Cat) => void }) => null; const main = () => <List onPick={(pet) => pet.speak()} />;',
  'React hooks':
    "import React, { useRef } from 'react'; function main() { const [ref] = React.useState(useRef<Cat>(null)); ref.current.speak(); }",
  'a property of window': 'declare global { interface Window { pet: Cat } } function main() { window.pet.speak(); }',
  'a namespace': 'namespace Zoo.Cage { export const pet = new Cat(); } function main() { Zoo.Cage.pet.speak(); }',
};

const docCases = {
  '@param': '/** @param {Cat[]} all */\nfunction main(all) { all[0].speak(); }',
  '@returns': '/** @returns {Promise<?Cat>} */\nfunction get() {} async function main() { (await get()).speak(); }',
  '@type': 'function main(text) {\n/** @type {Cat} */\nconst pet = JSON.parse(text); pet.speak(); }',
  '@typedef':
    "/** @typedef {import('./pets').Cat} Pet */\n\n/** @param {Pet} pet */\nfunction main(pet) { pet.speak(); }",
};

async function speakers(path, code) {
  const files = { 'pets.ts': pets, [path]: `import { Cat, Dog, isCat } from './pets';\n${code}` };
  return (await callsOf(files, `${path}::main`)).filter((id) => id.endsWith('speak'));
}

describe('the type of a receiver', () => {
  it.each(Object.entries(cases))('comes from %s', async (_, code) => {
    expect(await speakers('main.tsx', code)).toEqual(['pets.ts::Cat.speak']);
  });

  it.each(Object.entries(docCases))('comes from %s in JavaScript', async (_, code) => {
    expect(await speakers('main.js', code)).toEqual(['pets.ts::Cat.speak']);
  });

  it.each([
    "function main() { 'text'.speak(); [new Cat()].speak(); }",
    "import { Parrot } from 'birds'; function main() { new Parrot().speak(); }",
    'function main(pet) { pet.speak(); }',
    'function main(Cat) { new Cat().speak(); }',
  ])('is never taken from a name alone: %s', async (code) => {
    expect(await speakers('main.ts', code)).toEqual([]);
  });
});
