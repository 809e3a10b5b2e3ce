// As much of the standard library as it takes to follow a project's types through it.

import { LIBRARY_PREFIX } from '../language.ts';
import { tableOf } from '../syntax/tables.ts';

const collection = (name: string, base: string): string => `class ${name}<T> : ${base}<T>`;
const factory =
  (type: string) =>
  (name: string): string =>
    `fun <T> ${name}(vararg all: T): ${type}<T>`;

const KOTLIN = `package kotlin
interface Iterator<T> {
  fun next(): T
}
interface Iterable<T> {
  fun iterator(): Iterator<T>
}
interface List<T> : Iterable<T> {
  fun get(at: Int): T
}
interface Map<K, V> : Iterable<Pair<K, V>> {
  val keys: List<K>
  val values: List<V>
  val entries: List<Pair<K, V>>
  fun get(key: K): V
  fun getValue(key: K): V
  fun remove(key: K): V
}
class Pair<A, B>(val first: A, val second: B) {
  val key: A
  val value: B
  fun component1(): A
  fun component2(): B
}
class MutableMap<K, V> : Map<K, V>
${['Collection', 'Sequence', 'Set', 'MutableSet', 'MutableCollection'].map((name) => collection(name, 'Iterable')).join('\n')}
${['MutableList', 'ArrayList', 'ArrayDeque', 'Array'].map((name) => collection(name, 'List')).join('\n')}
${['listOf', 'listOfNotNull', 'mutableListOf', 'emptyList', 'arrayOf', 'setOf', 'mutableSetOf', 'sequenceOf'].map(factory('List')).join('\n')}
fun <K, V> mapOf(vararg all: Pair<K, V>): Map<K, V>
fun <K, V> mutableMapOf(vararg all: Pair<K, V>): Map<K, V>
fun <T> requireNotNull(value: T, message: Any = ""): T
fun <T> checkNotNull(value: T, message: Any = ""): T
fun <T> lazy(make: () -> T): T
`;

export const library = { [`${LIBRARY_PREFIX}kotlin/kotlin.kt`]: KOTLIN };

/** What one of the library's extension functions gives its lambda, and what it returns. */
export interface Behaviour {
  passes: 'this' | 'receiver' | 'element' | 'indexedElement';
  gives: 'receiver' | 'lambda' | 'element' | 'lambdas' | 'other';
}

const BEHAVIOURS: [string, Behaviour['passes'], Behaviour['gives']][] = [
  ['apply', 'this', 'receiver'],
  ['run', 'this', 'lambda'],
  ['also takeIf takeUnless orEmpty', 'receiver', 'receiver'],
  ['let use', 'receiver', 'lambda'],
  [
    'filter filterNot filterNotNull onEach sorted sortedBy sortedWith sortedByDescending distinct distinctBy',
    'element',
    'receiver',
  ],
  [
    'reversed asReversed take drop dropLast takeWhile toList toMutableList toSet toTypedArray asSequence',
    'element',
    'receiver',
  ],
  [
    'first firstOrNull last lastOrNull single singleOrNull find getOrNull removeLast maxByOrNull minByOrNull',
    'element',
    'element',
  ],
  ['map mapNotNull', 'element', 'lambdas'],
  ['flatMap', 'element', 'lambda'],
  [
    'forEach any all none count sumOf groupBy associateBy associateWith associate partition joinToString',
    'element',
    'other',
  ],
  ['forEachIndexed', 'indexedElement', 'other'],
  ['mapIndexed', 'indexedElement', 'lambdas'],
];

export const STANDARD_EXTENSIONS: ReadonlyMap<string, Behaviour> = tableOf(
  BEHAVIOURS.map(([names, passes, gives]) => [names, { passes, gives }]),
);
