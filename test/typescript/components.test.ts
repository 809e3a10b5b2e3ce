import { describe, expect, it } from 'vitest';
import { graphOf } from '../support/graph.ts';
import { callsOf } from './support.ts';

const cart =
  'export class Cart { add() {} total() {} items: Item[] } export class Item { label() {} } export function load(): Promise<Item> {}';

describe('Vue', () => {
  it('links a setup script, its template and TypeScript', async () => {
    const { targets, edges } = await graphOf({
      'cart.ts': cart,
      'main.ts':
        "import Shop from './Shop.vue'; import Icon from './Icon.vue'; export const start = (app) => app.component('x-icon', Icon).mount(Shop);\napp.component('x-icon', Icon);",
      'Icon.vue': '<template><i /></template>',
      'Row.vue':
        '<template><li>{{ item.label() }}</li></template><script setup lang="ts">import type { Item } from "./cart"; defineProps<{ item: Item }>();</script>',
      'components/auto-box.vue': '<template><p /></template>',
      'Shop.vue': `<template>
          <!-- <Gone /> {{ gone() }} -->
          <row :key="item.label()" v-for="(item, i) in cart.items" @click="buy" />
          <x-icon v-if="cart.total() > 1"><template #default="{ buy }">{{ buy() }}</template></x-icon>
          <AutoBox :broken="a +" />
        </template>
        <script setup lang="ts">
        import { ref } from 'vue';
        import Row from './Row.vue';
        import { Cart } from './cart';
        const cart = ref(new Cart());
        function buy() { cart.value.add(); }
        </script>`,
    });
    expect(targets('Shop.vue::Shop')).toEqual([
      'Icon.vue::Icon',
      'Row.vue::Row',
      'cart.ts::Cart.total',
      'cart.ts::Item.label',
      'components/auto-box.vue::AutoBox',
    ]);
    expect(targets('Shop.vue::Shop', 'USES')).toEqual(['Shop.vue::Shop.buy', 'Shop.vue::Shop.cart']);
    expect(targets('Shop.vue::Shop.buy')).toEqual(['cart.ts::Cart.add']);
    expect(targets('Row.vue::Row')).toEqual(['cart.ts::Item.label']);
    expect(targets('main.ts::start', 'USES')).toContain('Shop.vue::Shop');
    expect(edges.find(({ to }) => to === 'cart.ts::Cart.total').lines).toEqual([4]);
  });

  it('reads the Options API', async () => {
    const files = {
      'cart.ts': cart,
      'Row.vue': '',
      'Shop.vue': `<script>
        import { Cart } from './cart'; import Row from './Row.vue';
        export default { components: { ShopRow: Row }, data: () => ({ cart: new Cart() }),
          computed: { sum() { return this.cart.total(); } }, methods: { buy() { this.cart.add(); } }, mounted() { this.buy(); } };
        </script><template><shop-row @click="buy()">{{ sum }}</shop-row></template>`,
    };
    expect(await callsOf(files, 'Shop.vue::Shop')).toEqual(['Row.vue::Row', 'Shop.buy', 'Shop.sum']);
    expect(await callsOf(files, 'Shop.vue::Shop.mounted')).toEqual(['Shop.buy']);
    expect(await callsOf(files, 'Shop.vue::Shop.buy')).toEqual(['cart.ts::Cart.add']);
  });

  it('reaches the actions of Pinia stores', async () => {
    const files = {
      'stores.ts':
        "export const useA = defineStore('a', () => { function go() {} return { go }; }); export const useB = defineStore('b', { actions: { go() {} } });",
      'A.vue':
        "<script setup>import { useA, useB } from './stores'; const a = useA(); function run() { a.go(); useB().go(); }</script>",
    };
    expect(await callsOf(files, 'A.vue::A.run')).toEqual([
      'stores.ts::useA.go',
      'stores.ts::useB',
      'stores.ts::useB.actions.go',
    ]);
  });
});

describe('Svelte', () => {
  it('links scripts, blocks, stores and snippets', async () => {
    const { targets } = await graphOf({
      'src/lib/cart.ts': `${cart}\nimport { writable } from 'svelte/store'; export const cart = writable(new Cart()); export function tip() {}`,
      'src/lib/Row.svelte': '<script module>export function rowCount() {}</script>',
      'src/routes/+page.svelte': `<script lang="ts">
          import Row, { rowCount } from '$lib/Row.svelte';
          import { cart, load, tip, Cart } from '$lib/cart';
          let spare = $state(new Cart());
        </script>
        {#snippet line(n)}{rowCount()}{/snippet}
        {#each $cart.items as item, i (i)}
          <Row title="a > {item.label()}" onclick={() => { if (1 > 0) spare.add(); }} use:tip />
        {:else}{@render line(1)}{broken +}{/each}
        {#await load()}…{:then rowCount}{rowCount()}{/await}
        <style>a { color: red }</style>`,
    });
    const page = 'src/routes/+page.svelte::Page';
    expect(targets(page)).toEqual([
      'src/lib/Row.svelte::Row',
      'src/lib/cart.ts::Cart.add',
      'src/lib/cart.ts::Item.label',
      'src/lib/cart.ts::load',
      `${page}.line`,
    ]);
    expect(targets(page, 'USES')).toEqual(['src/lib/cart.ts::cart', 'src/lib/cart.ts::tip', `${page}.spare`]);
    expect(targets(`${page}.line`)).toEqual(['src/lib/Row.svelte::rowCount']);
  });
});
