// As much of .NET as it takes to follow a project's types through it. It is all in `System`, which is always open.

export const OUTLINE_PATH = '/c#/System.cs';

/** The class behind each keyword. */
export const KEYWORD_TYPES: Record<string, string | undefined> = {
  object: 'Object',
  string: 'String',
  bool: 'Boolean',
  char: 'Char',
  byte: 'Byte',
  int: 'Int32',
  long: 'Int64',
  float: 'Single',
  double: 'Double',
  decimal: 'Decimal',
};

/** What each of those converts to unasked, best first. */
export const CONVERSIONS: Record<string, string[] | undefined> = {
  Boolean: [],
  Char: ['int', 'long', 'double'],
  Byte: ['int', 'long', 'double'],
  Int32: ['long', 'float', 'double', 'decimal'],
  Int64: ['float', 'double', 'decimal'],
  Single: ['double'],
  Double: [],
  Decimal: [],
};

const alike = (names: string, definition: string): string =>
  names
    .split(' ')
    .map((name) => definition.replaceAll('$', name))
    .join(' ');

export const OUTLINE = `namespace System;
class Object { String ToString(); Type GetType(); }
class Type { String Name, FullName; } class Exception { String Message; }
${alike('ArgumentException InvalidOperationException NotImplementedException', 'class $ : Exception {}')}
class String : IEnumerable<Char> { String Empty; Int32 Length; ${alike('Format Join Concat Substring Trim Replace ToLower ToUpper', 'String $(params Object[] all);')} }
${alike(Object.keys(CONVERSIONS).join(' '), 'class $ {}')}
class ValueTuple<T> {}
delegate void Action(); delegate void Action<A>(A a); delegate void Action<A, B>(A a, B b); delegate Boolean Predicate<A>(A a);
delegate R Func<R>(); delegate R Func<A, R>(A a); delegate R Func<A, B, R>(A a, B b); delegate R Func<A, B, C, R>(A a, B b, C c);
class Task<T> { T Result, Awaited; Task<T> ConfigureAwait(Boolean keep); } class ValueTask<T> : Task<T> {}
${alike('Lazy Nullable AsyncLocal ThreadLocal IOptions', 'class $<T> { T Value; }')}
class KeyValuePair<K, V> { K Key; V Value; }
interface IEnumerable<T> {
  T Element; T this[Int32 at] { get; } Int32 Length;
  ${alike('First FirstOrDefault Single SingleOrDefault Last LastOrDefault Find', 'T $(Func<T, Boolean> test = null);')}
  ${alike('Where TakeWhile SkipWhile OrderBy OrderByDescending ThenBy', 'IEnumerable<T> $(Func<T, Object> pick);')}
  ${alike('Any All Count Sum ForEach', 'Object $(Func<T, Object> pick = null);')}
  ${alike('Skip Take Concat Distinct Reverse AsEnumerable', 'IEnumerable<T> $(Object other = null);')} ${alike('ElementAt Dequeue Pop Peek', 'T $(Int32 at = 0);')}
  IEnumerable<R> Select<R>(Func<T, R> change); IEnumerable<R> SelectMany<R>(Func<T, IEnumerable<R>> change);
  ${alike('OfType Cast', 'IEnumerable<R> $<R>();')} List<T> ToList(); T[] ToArray();
}
${alike('ICollection IReadOnlyCollection IAsyncEnumerable IQueryable Span ReadOnlySpan', 'interface $<T> : IEnumerable<T> {}')}
${alike('IList IReadOnlyList ISet Queue Stack ConcurrentQueue ConcurrentBag', 'interface $<T> : ICollection<T>, IReadOnlyCollection<T> {}')}
${alike('List Array ImmutableArray ImmutableList Collection', 'class $<T> : IList<T>, IReadOnlyList<T> {}')} class HashSet<T> : ISet<T> {}
interface IReadOnlyDictionary<K, V> : IEnumerable<KeyValuePair<K, V>> { V this[K key] { get; } Boolean TryGetValue(K key, out V value); IEnumerable<K> Keys; IEnumerable<V> Values; }
interface IDictionary<K, V> : IReadOnlyDictionary<K, V> {}
${alike('Dictionary ConcurrentDictionary SortedDictionary', 'class $<K, V> : IDictionary<K, V> {}')}
`;
