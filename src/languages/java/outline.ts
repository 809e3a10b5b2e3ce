// As much of the JDK as it takes to follow a project's types through it, and to choose among overloads.
import { FactsBuilder } from '../builder.ts';
import type { Extraction } from '../facts.ts';
import { byFullName, packageNamespace } from './packages.ts';

export const PRIMITIVES_PATH = '/java/primitives.java';
export const PRIMITIVES = packageNamespace('primitives');

/** Each primitive with its box, and the primitives that it widens to. */
const CONVERSIONS: Record<string, [box: string, ...wider: string[]]> = {
  boolean: ['Boolean'],
  byte: ['Byte', 'short', 'int', 'long', 'float', 'double'],
  short: ['Short', 'int', 'long', 'float', 'double'],
  char: ['Character', 'int', 'long', 'float', 'double'],
  int: ['Integer', 'long', 'float', 'double'],
  long: ['Long', 'float', 'double'],
  float: ['Float', 'double'],
  double: ['Double'],
};

/** Java cannot declare these, so they are built. */
export function extractPrimitives(): Extraction {
  const b = new FactsBuilder(PRIMITIVES_PATH, 'java');
  for (const [name, [box, ...wider]] of Object.entries(CONVERSIONS)) {
    const convertsTo = [...wider.map((each) => b.name(each)), byFullName(b, ['java', 'lang', box])].map((each) =>
      b.type(each),
    );
    const primitive = b.ref(b.declare({ kind: 'class', name, neverNull: true, convertsTo }));
    b.bind(name, primitive);
    b.publish(PRIMITIVES, name, primitive);
  }
  return b.finish();
}

/** The primitives that a class of `java.lang` converts to. */
export function unboxed(className: string): string[] {
  return Object.entries(CONVERSIONS).flatMap(([name, [box, ...wider]]) => (box === className ? [name, ...wider] : []));
}

const numberClass = (name: string, primitive: string): string => `
class ${name} extends Number implements Comparable<${name}> {
  ${primitive} MAX_VALUE, MIN_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY;
  ${name} valueOf(Object... any); ${primitive} parse${name === 'Integer' ? 'Int' : name}(Object... any); String toString(Object... any);
}`;

const LANG = `
class Object { String toString(); int hashCode(); boolean equals(Object other); Class<Object> getClass(); }
interface Comparable<T> { int compareTo(T other); }
interface Iterable<T> { Iterator<T> iterator(); void forEach(Consumer<T> action); }
interface Runnable { void run(); }
interface Appendable {}
interface CharSequence { int length(); char charAt(int index); }
class $Array<E> implements Iterable<E> { int length; E element; $Array<E> clone(); }
class Enum<E> implements Comparable<E> { String name(); int ordinal(); }
class Class<T> implements java.lang.reflect.Type { T cast(Object value); T newInstance(); T[] getEnumConstants(); String getName(); String getSimpleName(); Class<Object> getSuperclass(); Class<Object> getComponentType(); }
class ThreadLocal<T> { T get(); ThreadLocal<T> withInitial(Supplier<T> initial); }
class Throwable { String getMessage(); Throwable getCause(); }
class Exception extends Throwable {} class RuntimeException extends Exception {} class Error extends Throwable {}
class String implements CharSequence, Comparable<String> {
  String substring(int... at); String trim(); String replace(Object... any); String replaceAll(Object... any); String format(Object... any);
  String valueOf(Object... any); String toLowerCase(Object... any); String toUpperCase(Object... any); String join(Object... any);
  String repeat(int count); String concat(String other); String[] split(Object... any); byte[] getBytes(Object... any); char[] toCharArray();
  int indexOf(Object... any); boolean isEmpty(); boolean contains(Object part); boolean startsWith(String part); boolean endsWith(String part);
}
class StringBuilder implements CharSequence, Appendable { StringBuilder append(Object... any); }
class Boolean implements Comparable<Boolean> { Boolean TRUE, FALSE; Boolean valueOf(Object value); boolean booleanValue(); boolean parseBoolean(String text); }
class Character implements Comparable<Character> { Character valueOf(char value); char charValue(); }
class Number { byte byteValue(); short shortValue(); int intValue(); long longValue(); float floatValue(); double doubleValue(); }
${['byte', 'short', 'int', 'long', 'float', 'double'].map((name) => numberClass(CONVERSIONS[name]?.[0] as string, name)).join('')}`;

const UTIL = `
interface Iterator<E> { E next(); }
interface ListIterator<E> extends Iterator<E> { E previous(); }
interface Enumeration<E> { E nextElement(); }
interface Comparator<T> { int compare(T first, T second); }
interface Collection<E> extends Iterable<E> { int size(); boolean isEmpty(); Stream<E> stream(); Stream<E> parallelStream(); boolean removeIf(Predicate<E> test); <T> T[] toArray(T[] into); }
interface List<E> extends Collection<E> { E get(int at); E set(int at, E value); E remove(int at); E getFirst(); E getLast(); List<E> subList(int from, int to); ListIterator<E> listIterator(int... at); void sort(Comparator<E> order); <T> List<T> of(T... all); <T> List<T> copyOf(Collection<T> all); }
interface Set<E> extends Collection<E> { <T> Set<T> of(T... all); }
interface SortedSet<E> extends Set<E> { E first(); E last(); }
interface Queue<E> extends Collection<E> { E peek(); E poll(); E remove(); E element(); }
interface Deque<E> extends Queue<E> { E pop(); E peekFirst(); E peekLast(); E pollFirst(); E pollLast(); E getFirst(); E getLast(); E removeFirst(); E removeLast(); }
interface Map<K, V> {
  interface Entry<K, V> { K getKey(); V getValue(); V setValue(V value); }
  V get(Object key); V put(K key, V value); V remove(Object key); V getOrDefault(Object key, V other); V putIfAbsent(K key, V value); int size();
  V computeIfAbsent(K key, Function<K, V> make); Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet(); void forEach(BiConsumer<K, V> action);
}
interface SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); }
class AbstractCollection<E> implements Collection<E> {} class AbstractList<E> implements List<E> {} class AbstractSet<E> implements Set<E> {}
class ArrayList<E> implements List<E> { ArrayList(Collection<E> all) {} } class LinkedList<E> implements List<E>, Deque<E> {}
class Vector<E> implements List<E> {} class Stack<E> extends Vector<E> { E pop(); E peek(); }
class ArrayDeque<E> implements Deque<E> {} class PriorityQueue<E> implements Queue<E> {}
class HashSet<E> implements Set<E> {} class LinkedHashSet<E> extends HashSet<E> {} class TreeSet<E> implements SortedSet<E> {}
class AbstractMap<K, V> implements Map<K, V> {} class HashMap<K, V> implements Map<K, V> {} class LinkedHashMap<K, V> extends HashMap<K, V> {}
class TreeMap<K, V> implements SortedMap<K, V> {} class EnumMap<K, V> implements Map<K, V> {} class IdentityHashMap<K, V> implements Map<K, V> {}
class Optional<T> {
  T get(); T orElse(T other); T orElseGet(Supplier<T> other); T orElseThrow(Object... error); Optional<T> filter(Predicate<T> test); void ifPresent(Consumer<T> action);
  <R> Optional<R> map(Function<T, R> change); <R> Optional<R> flatMap(Function<T, Optional<R>> change); <R> Optional<R> of(R value); <R> Optional<R> ofNullable(R value);
}
class Objects { <T> T requireNonNull(T value, Object... message); }
class Arrays { <T> List<T> asList(T... all); <T> Stream<T> stream(T[] all); <T> T[] copyOf(T[] all, int length); }
class Collections { <T> List<T> singletonList(T only); <T> Set<T> singleton(T only); <T> List<T> emptyList(); <T> List<T> unmodifiableList(List<T> all); <T> void sort(List<T> all, Comparator<T>... order); }`;

const FUNCTION = `
interface Function<T, R> { R apply(T value); } interface BiFunction<T, U, R> { R apply(T first, U second); }
interface UnaryOperator<T> extends Function<T, T> {} interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface Consumer<T> { void accept(T value); } interface BiConsumer<T, U> { void accept(T first, U second); }
interface Predicate<T> { boolean test(T value); } interface BiPredicate<T, U> { boolean test(T first, U second); }
interface Supplier<T> { T get(); } interface ToIntFunction<T> { int applyAsInt(T value); }`;

const STREAM = `
interface Stream<T> {
  Stream<T> filter(Predicate<T> test); Stream<T> peek(Consumer<T> action); Stream<T> sorted(Comparator<T>... order); Stream<T> distinct(); Stream<T> limit(long count); Stream<T> skip(long count);
  <R> Stream<R> map(Function<T, R> change); <R> Stream<R> flatMap(Function<T, Stream<R>> change); <R> Stream<R> of(R... all);
  void mapToInt(ToIntFunction<T> change); void mapToLong(ToIntFunction<T> change); void mapToDouble(ToIntFunction<T> change); void forEach(Consumer<T> action);
  boolean anyMatch(Predicate<T> test); boolean allMatch(Predicate<T> test); boolean noneMatch(Predicate<T> test);
  Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> order); Optional<T> max(Comparator<T> order); List<T> toList();
}`;

const CONCURRENT = `
interface Callable<V> { V call(); } interface Future<V> { V get(Object... timeout); }
interface ConcurrentMap<K, V> extends Map<K, V> {} class ConcurrentHashMap<K, V> implements ConcurrentMap<K, V> {}
class CopyOnWriteArrayList<E> implements List<E> {}
class CompletableFuture<T> implements Future<T> { T join(); <R> CompletableFuture<R> thenApply(Function<T, R> change); CompletableFuture<Object> thenAccept(Consumer<T> action); }`;

const IO = `
class Reader {} class StringReader extends Reader {} class Writer implements Appendable {} class StringWriter extends Writer {}
class InputStream {} class ByteArrayInputStream extends InputStream {} class OutputStream {} class ByteArrayOutputStream extends OutputStream {}
class IOException extends Exception {}`;

const PACKAGES: Record<string, string> = {
  'java.lang': LANG,
  'java.lang.reflect':
    'interface Type {} interface ParameterizedType extends Type { Type getRawType(); Type[] getActualTypeArguments(); }',
  'java.util': UTIL,
  'java.util.function': FUNCTION,
  'java.util.stream': STREAM,
  'java.util.concurrent': CONCURRENT,
  'java.util.concurrent.atomic': 'class AtomicReference<V> { V get(); V getAndSet(V value); }',
  'java.io': IO,
  'java.math': 'class BigDecimal extends Number {} class BigInteger extends Number {}',
};

const IMPORTS = 'import java.util.*; import java.util.function.*; import java.util.stream.*;';

export const OUTLINES: Record<string, string> = Object.fromEntries([
  [PRIMITIVES_PATH, ''],
  ...Object.entries(PACKAGES).map(([name, text]) => [`/java/${name}.java`, `package ${name}; ${IMPORTS} ${text}`]),
]);
