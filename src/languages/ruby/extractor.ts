import type { Extractor } from '../language.ts';
import { mending } from '../syntax/mend.ts';
import { loadParser } from '../syntax/parser.ts';
import { lowerNode } from './bodies.ts';
import { OUTLINE } from './semantics.ts';
import { Source } from './source.ts';

const methods = (names: string, body: string): string =>
  names
    .split(/\s+/)
    .map((name) => `def ${name}() ${body} end`)
    .join('\n');

/** The collections through which a project's objects flow. `Array` also stands for sets and enumerators. */
const outline = `
# @generic T
class Array
  # @return [T]
  def first; end
  ${methods('[] last pop shift sample fetch at', 'first')}
  ${methods('find detect min_by max_by min max', 'yield first; first')}
  ${methods('+ - << | & compact uniq reverse take drop to_a flatten push concat', 'self')}
  ${methods('each each_with_index reverse_each find_each select filter reject sort sort_by select! reject! delete_if', 'yield first; self')}
  ${methods('map map! collect filter_map flat_map each_with_object group_by partition any? all? none? count sum', 'yield first')}
end

# @generic K
# @generic V
class Hash
  # @return [V]
  def []; end
  # @return [Array<K>]
  def keys; end
  # @return [Array<V>]
  def values; end
  ${methods('fetch delete', 'values.first')}
  ${methods('each_value transform_values', 'yield values.first')}
  ${methods('each each_pair map select reject', 'yield keys.first, values.first')}
end
`;

export async function loadExtractor(): Promise<Extractor> {
  const parse = mending(await loadParser('@vscode/tree-sitter-wasm/wasm/tree-sitter-ruby.wasm'));
  return {
    library: { [OUTLINE]: outline },
    extract(path, text) {
      const source = new Source(path, lowerNode);
      source.lower(parse(text));
      return source.b.finish();
    },
  };
}
