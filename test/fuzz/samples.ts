/** A little of each language's syntax, and its manifests. */
export const SOURCES = {
  'app/shop.py': `from . import store as s
@app.get("/items/{id}")
async def item(id: int, *a, **k) -> "list[Item]":
    """Doc."""
    with s.open(f"{id!r}") as (f, g):
        return [await x.load() for x in f if (y := x)]
class Item(Base[T], metaclass=M):
    size: int | None = lambda v=1: v
    def __init__(self):
        match self.a:
            case Item(size=[h, *t]): super().run(h)
`,
  'src/shop.tsx': `import A, { b as c } from '@/a';
export * as d from './d';
/** @param {A} x */
export default class Shop<T extends A> extends A implements I {
  #n = c?.[0] ?? /a[/]/g;
  constructor(private s: Map<string, T[]>) { super(); }
  async *all({ a, ...r }: P) { yield <A.B k={\`\${a}\`} {...r} />; }
}
app.get('/a/:id', (c) => fetch('/b'));
it.each([1])('adds %d', () => new Shop().all());
`,
  'shop.go': `//go:build linux && !js
package shop
import (g "github.com/gin-gonic/gin"; . "example.com/m/lib")
type Box[T any] struct { *Base; items map[string][]T }
type Store interface { io.Reader; Get(k string) (*Box[int], error) }
func (b *Box[T]) Get(r *g.Engine, k ...string) (v T) {
	r.Group("/v1").GET("/a/:id", func(c *g.Context) { defer b.Get(r) })
	switch x := k.(type) { case Store: x.Get("") }
	for _, e := range b.items { go e[0].Run(Box[T]{}) }
}
`,
  'src/main/java/a/Shop.java': `package a;
import static a.b.C.*;
@RestController @RequestMapping("/a")
public class Shop<T extends A & B> extends Base<T> implements I {
  record P(int x) {} enum E { A(1) { void f() {} } }
  @GetMapping(path = {"/b"}) <U> List<U> all(T[] a, int... n) throws X {
    try (var r = new Shop<T>() { void g() {} }) { return r.all(a).map(P::new).each(x -> super.f((U) x)); }
  }
}
`,
  'Shop.kt': `package a
import a.b.C as D
data class Shop<T : A>(val a: T?, private var b: (Int) -> Unit = {}) : Base(1), I by a {
  companion object { const val N = "\${a}" }
  suspend fun List<T>.all(vararg n: Int) = when (val x = a) { is D -> x.f()!!.let { it.g() } else -> ::all }
}
`,
  'src/lib.rs': `use crate::{a::{self, B as C}, d::*};
mod a;
#[derive(Debug)] pub struct Shop<'a, T: A>(&'a [T]);
impl<T> Tr for Shop<'_, T> where T: Fn(u8) -> u8 {
    type Out = Option<Box<dyn Tr>>;
    async fn all(&mut self) -> Result<Self> {
        if let Some(C { x, .. }) = self.0.get::<T>(1)? { vec![x.f(|y| y.g())]; }
        Router::new().route("/a", get(Self::all))
    }
}
#[cfg(test)] mod tests { #[test] fn adds() { super::f(r#"a"#) } }
`,
  'shop.c': `#include "shop.h"
#define MAX(a, b) \\
  ((a) > (b))
#ifdef _WIN32
typedef struct box { int (*run)(struct box *b[2]); } box_t;
#else
static inline API int all(box_t *b, ...) { return b->run((box_t **) &b) + MAX(f('"'), 1); }
#endif
`,
  'shop.cpp': `namespace a::b {
template <class T, int N = 1> class EXPORT Shop : public Base<T> {
  Shop(T &&a) : m(a) {} ~Shop();
  auto operator()(std::vector<T> v) const -> T { return [&](auto x) { x->f(new Shop<T>(v[0])); }; }
};
using S = Shop<int>; void S::g() { S s{1}; s(); }
}
TEST(Shop, Adds) { a::b::S().g(); }
`,
  'Shop.cs': `using static A.B; using C = A.D;
namespace A;
#if DEBUG
[Route("api/[controller]")] public partial class Shop<T>(int n) : Base, I where T : new() {
#endif
  public T? Item { get => a?[0]; init; }
  [HttpGet("{id}")] async Task<(int, T)> All(this C c, out int n) => await c.Map(x => x is T { A: 1 } t ? new(t) : $"{n}");
}
`,
  'config/routes.rb': `require_relative 'a'
module A
  class Shop < Base::B
    include C; attr_reader :a
    # @return [Array<Shop>]
    def self.all(a, *b, c: 1, &d) = new(a)&.map { |x| x.f "#{c}" }
    class << self; alias g all; end
  end
end
Rails.application.routes.draw { resources(:a, only: %i[show]) { get 'b', to: 'a#b' } }
describe(A) { it('adds') { A::Shop.all <<~X } }
  a
X
`,
  'routes/web.php': `<?php
namespace A; use B\\{C, D as E}; use function F\\g;
#[Attr] final class Shop extends C implements E {
  use T { a as b; }
  /** @return list<Shop> */
  function __construct(private ?C $c, int ...$n) { static::f($this->c?->g(fn($x) => new self("{$x->a}"))); }
}
Route::prefix('a')->group(function () { Route::get('/b', [Shop::class, 'all']); });
?><p>
`,
  'Shop.swift': `import A
protocol P { associatedtype T; func all() async throws -> [T] }
@main struct Shop<T: P>: P { var a: T? { didSet { f() } }
  init?(_ a: T, b c: Int...) { guard let x = try? a.all() else { return nil }; x.map { $0.f("\\(c)") } }
}
#if os(iOS)
extension Shop where T == Int { enum E { case a(Int) }; subscript(i: Int) -> E { .a(i) } }
#endif
`,
  'Shop.vue': `<template>
  <!-- a --><my-row v-for="(a, i) in b" #x="{ c }" :[k]="d" @e.stop="f(a)">{{ g | h }}</my-row>
</template>
<script lang="ts">
import MyRow from './Row.vue';
export default { components: { MyRow }, computed: { ...mapState(['g']) }, methods: { f() { this.f(); } } };
</script>
<style>a { color: v-bind(g) }</style>
`,
  'Shop.svelte': `<script lang="ts">
  let { f } = $props();
</script>
{#snippet row(a)}{@const b = f(a)}{/snippet}
{#each f as { a }, i (a)}<A c="x {$d}" {...e} on:f={() => '}'} />{:else}{#await p then v}{@render row(v)}{/await}{/each}
`,
};

/** Each with a source file whose imports are found through it. */
export const MANIFESTS = [
  [
    'package.json',
    '{"name":"m","workspaces":["p/*"],"main":"a.js","imports":{"#a/*":"./*.ts"},"exports":{".":{"import":"./a.ts"}}}',
    'a.ts',
    "import 'm'; import '#a/a'; import 'm/b';",
  ],
  [
    'tsconfig.json',
    '{ // a\n"extends":["./tsconfig.json"],"references":[{"path":"."}],"compilerOptions":{"baseUrl":".","paths":{"@/*":["./*"]}},}',
    'a.ts',
    "import '@/a';",
  ],
  [
    'pyproject.toml',
    '[tool.setuptools.packages.find]\nwhere = ["lib"]\n[tool.pytest.ini_options]\npythonpath = "a b"\n',
    'lib/a.py',
    'import a',
  ],
  ['go.mod', 'module "example.com/m" // a\nreplace (\n\ta.b/c v1.0.0 => ./c\n)\n', 'a.go', 'package a\nimport "a.b/c"'],
  [
    'Cargo.toml',
    '[package]\nname = "a-b"\n[lib]\npath = "src/lib.rs"\n[dependencies]\nc = { path = "..", package = "d" }\n',
    'src/lib.rs',
    'use a_b::x; use c::y;',
  ],
];
