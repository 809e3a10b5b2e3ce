// As much of the standard library as it takes to follow a project's types through it.
import { LIBRARY_PREFIX } from '../language.ts';

const STANDARD = `
struct _Tuple<T> {}
struct Sequence<Element> {
  var first: Element
  var last: Element
  subscript(at: Int) -> Element {}
  func forEach(_ body: (Element) -> Void) {}
  func map<T>(_ change: (Element) -> T) -> [T] {}
  func compactMap<T>(_ change: (Element) -> T) -> [T] {}
  func flatMap<T>(_ change: (Element) -> [T]) -> [T] {}
  func filter(_ test: (Element) -> Bool) -> [Element] {}
  func first(where test: (Element) -> Bool) -> Element {}
  func contains(where test: (Element) -> Bool) -> Bool {}
  func sorted(by order: (Element, Element) -> Bool = x) -> [Element] {}
  func reversed() -> [Element] {}
  func enumerated() -> [(Int, Element)] {}
  func removeFirst() -> Element {}
  func popLast() -> Element {}
  func append(_ element: Element) {}
}
struct Array<Element>: Sequence<Element> {}
struct Set<Element>: Sequence<Element> {}
struct Dictionary<Key, Value>: Sequence<(Key, Value)> {
  var keys: [Key]
  var values: [Value]
  subscript(key: Int) -> Value {}
  func removeValue(forKey key: Key) -> Value {}
}
`;

export const library = { [`${LIBRARY_PREFIX}swift/standard.swift`]: STANDARD };
