// As much of the standard library as it takes to follow a project's types through it.
// The field `item` is what a loop or an index gives, and `0` is what `?` and `Some` or `Ok` unwrap.

/** Types that dereference to their first argument, and so stand for it. */
export const TRANSPARENT = new Set([
  'Box',
  'Rc',
  'Arc',
  'Pin',
  'Cow',
  'Ref',
  'RefMut',
  'MutexGuard',
  'RwLockReadGuard',
  'RwLockWriteGuard',
  'LazyLock',
  'Lazy',
  'ManuallyDrop',
]);

const each = (names: string, signature: string): string =>
  names
    .split(' ')
    .map((name) => `fn ${name}${signature};`)
    .join(' ');

const ITERATORS = each('iter iter_mut into_iter', '(self) -> Iterator<T>');
const UNWRAPS = `
  ${each('unwrap unwrap_or_default', '(self) -> T')} ${each('expect unwrap_or', '(self, other: _) -> T')}
  ${each('as_ref as_mut as_deref as_deref_mut cloned copied', '(self) -> Self')}
  fn map_or<U>(self, other: U, change: fn(T) -> U) -> U; fn map_or_else<U>(self, other: _, change: fn(T) -> U) -> U;`;

export const OUTLINE = `
trait Any { ${each('clone to_owned borrow_mut by_ref', '(&self) -> Self')} fn default() -> Self; }
struct Tuple<T>;
struct Option<T>(T);
fn Some<T>(value: T) -> Option<T>;
impl<T> Option<T> {
  ${UNWRAPS} ${ITERATORS} fn take(self) -> Self; ${each('or or_else replace', '(self, other: _) -> Self')}
  fn filter(self, test: fn(T)) -> Self; fn is_some_and(self, test: fn(T)); ${each('unwrap_or_else get_or_insert_with', '(self, make: _) -> T')}
  fn map<U>(self, change: fn(T) -> U) -> Option<U>; fn and_then<U>(self, change: fn(T) -> Option<U>) -> Option<U>;
  ${each('ok_or ok_or_else context with_context', '(self, error: _) -> Result<T, _>')}
}
struct Result<T, E>(T, E);
fn Ok<T>(value: T) -> Result<T, _>;
impl<T, E> Result<T, E> {
  ${UNWRAPS} fn ok(self) -> Option<T>; fn err(self) -> Option<E>; fn unwrap_err(self) -> E; fn unwrap_or_else(self, make: fn(E)) -> T;
  fn map<U>(self, change: fn(T) -> U) -> Result<U, E>; fn map_err<F>(self, change: fn(E) -> F) -> Result<T, F>;
  fn and_then<U>(self, change: fn(T) -> Result<U, E>) -> Result<U, E>; ${each('context with_context', '(self, about: _) -> Result<T, _>')}
}
struct Iterator<T> { item: T }
impl<T> Iterator<T> {
  ${ITERATORS} ${each('rev cloned copied peekable fuse', '(self) -> Iterator<T>')} ${each('skip take chain step_by', '(self, other: _) -> Iterator<T>')}
  ${each('next next_back last peek min max', '(self) -> Option<T>')} fn nth(self, at: _) -> Option<T>;
  ${each('filter take_while skip_while inspect', '(self, test: fn(T)) -> Iterator<T>')} ${each('find min_by_key max_by_key', '(self, test: fn(T)) -> Option<T>')}
  ${each('any all for_each position try_for_each', '(self, test: fn(T))')} fn fold<A>(self, start: A, step: fn(A, T)) -> A;
  fn map<U>(self, change: fn(T) -> U) -> Iterator<U>; fn filter_map<U>(self, change: fn(T) -> Option<U>) -> Iterator<U>;
  fn find_map<U>(self, change: fn(T) -> Option<U>) -> Option<U>; fn flat_map<U>(self, change: fn(T) -> Iterator<U>) -> Iterator<U>;
  fn enumerate(self) -> Iterator<(usize, T)>; fn zip<U>(self, other: Iterator<U>) -> Iterator<(T, U)>; fn collect<C>(self) -> C;
}
type IntoIterator<T> = Iterator<T>; type Iter<T> = Iterator<T>; type IntoIter<T> = Iterator<T>; type Peekable<I> = I;
type DoubleEndedIterator<T> = Iterator<T>; type ExactSizeIterator<T> = Iterator<T>; type Future<T> = T;
struct Vec<T>;
impl<T> Iterator<T> for Vec<T> {
  ${each('first last first_mut last_mut pop pop_front pop_back front back', '(self) -> Option<T>')} ${each('get get_mut', '(self, at: _) -> Option<T>')}
  ${each('remove swap_remove', '(self, at: _) -> T')} ${each('as_slice to_vec', '(self) -> Self')} fn drain(self, range: _) -> Iterator<T>;
  ${each('retain sort_by_key', '(self, test: fn(T))')} ${each('sort_by sort_unstable_by', '(self, order: fn(T, T))')}
}
type VecDeque<T> = Vec<T>; type HashSet<T> = Vec<T>; type BTreeSet<T> = Vec<T>; type BinaryHeap<T> = Vec<T>;
struct HashMap<K, V> { index: V }
impl<K, V> Iterator<(K, V)> for HashMap<K, V> {
  ${each('get get_mut remove', '(self, key: _) -> Option<V>')} fn keys(self) -> Iterator<K>; ${each('values values_mut into_values', '(self) -> Iterator<V>')}
  fn entry(self, key: _) -> Entry<V>;
}
type BTreeMap<K, V> = HashMap<K, V>;
struct Entry<V>;
impl<V> Entry<V> { fn or_default(self) -> V; ${each('or_insert or_insert_with', '(self, make: _) -> V')} }
struct RefCell<T>;
impl<T> RefCell<T> { fn new<U>(value: U) -> RefCell<U>; ${each('borrow borrow_mut into_inner get get_mut', '(self) -> T')} }
type Cell<T> = RefCell<T>;
struct Mutex<T>;
impl<T> Mutex<T> { fn new<U>(value: U) -> Mutex<U>; ${each('lock read write', '(self) -> Result<T, _>')} }
type RwLock<T> = Mutex<T>;
struct OnceLock<T>;
impl<T> OnceLock<T> { fn get(self) -> Option<T>; fn get_or_init(self, make: _) -> T; }
`;
