// As much of the C++ standard library as it takes to follow a project's types through it.

const alike = (names: string, definition: string): string =>
  names
    .split(' ')
    .map((name) => definition.replaceAll('$', name))
    .join('\n');

export const OUTLINE_PATH = '/c++/std.h';

export const OUTLINE = `namespace std {
template <class T> struct iterator { T operator*() {} T operator->() {} };
template <class A, class B> struct pair { A first; B second; };
template <class T> struct unique_ptr { T operator*() {} T operator->() {} ${alike('get release value lock load', 'T $(...) {}')} };
${alike('shared_ptr weak_ptr optional atomic reference_wrapper', 'template <class T> using $ = unique_ptr<T>;')}
${alike('make_unique make_shared', 'template <class T> unique_ptr<T> $(...) {}')}
${alike('move forward ref cref', 'template <class T> T $(T value) {}')}
template <class T> struct vector {
  T operator[](int at) {} ${alike('at front back top data emplace_back', 'T $(...) {}')}
  ${alike('begin end cbegin rbegin find lower_bound', 'std::iterator<T> $(...) {}')}
  using iterator = std::iterator<T>; using const_iterator = std::iterator<T>;
};
${alike('array deque list set multiset unordered_set queue stack priority_queue span', 'template <class T> using $ = vector<T>;')}
template <class K, class V> struct map {
  V operator[](K key) {} V at(K key) {} ${alike('begin end cbegin rbegin find lower_bound', 'std::iterator<pair<K, V>> $(...) {}')}
  using iterator = std::iterator<pair<K, V>>; using const_iterator = std::iterator<pair<K, V>>;
};
${alike('unordered_map multimap', 'template <class K, class V> using $ = map<K, V>;')}
}`;
