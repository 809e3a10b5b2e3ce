import { describe, expect, test } from 'vitest';
import { falkorForSuite, lacksFalkor, pushable, SIGNER, textIn } from '../support/team.ts';

const SHOP = {
  'shop.py': `import seal


class Cart:
    def __init__(self):
        self.signer = seal.make_signer()

    def token(self):
        return self.signer.sign("cart")


class Board:
    def sign(self): pass


def checkout():
    Board().sign()
    return Cart().token()
`,
};

const OTHER_LANGUAGES = {
  TypeScript: [
    {
      'package.json': '{"name": "@acme/seal", "main": "dist/index.js"}',
      'src/index.ts': "export * from './a';",
      'src/a.ts': 'export class Signer { sign() {} }',
    },
    { 'main.ts': "import { Signer } from '@acme/seal';\nexport function pay(signer: Signer) { signer.sign(); }" },
    'sign',
  ],
  Go: [
    {
      'go.mod': 'module example.com/seal',
      'a.go': 'package seal\ntype Signer struct{}\nfunc New() *Signer { return nil }',
      'b.go': 'package seal\nfunc (s *Signer) Sign() {}',
    },
    {
      'go.mod': 'module example.com/shop',
      'main.go': 'package main\nimport "example.com/seal"\ntype Signer struct{}\nfunc pay() { seal.New().Sign() }',
    },
    'Sign',
  ],
  Java: [
    { 'Signer.java': 'package com.acme.seal;\npublic class Signer { public void sign() {} }' },
    {
      'Shop.java':
        'package com.acme.shop;\nimport com.acme.seal.Signer;\nclass Shop { void pay(Signer signer) { signer.sign(); } }',
    },
    'sign',
  ],
  Rust: [
    {
      'Cargo.toml': '[package]\nname = "seal"\n',
      'src/lib.rs': 'pub struct Signer;\nimpl Signer { pub fn sign(&self) {} }',
    },
    {
      'Cargo.toml': '[package]\nname = "shop"\n[dependencies]\nseal = "1"\n',
      'src/main.rs': 'use seal::Signer;\nfn pay(signer: Signer) { signer.sign(); }',
    },
    'sign',
  ],
};

describe.skipIf(lacksFalkor)('many repositories in one graph', () => {
  falkorForSuite();

  test('callers and impact cross from a library to its users, whichever was pushed first', async () => {
    const [shop, seal] = [pushable('many', SHOP, 'shop'), pushable('many')];
    await shop.push();
    await seal.push();
    const callers = await seal.team('callers', 'Signer.sign');
    expect(callers).toMatch(/^In seal:\n.*has 3 callers/);
    expect(callers).toContain('@shop/shop.py:9 Cart.token');
    expect(callers).not.toContain('checkout');
    expect(await seal.team('impact', 'derive_key')).toContain('@shop/shop.py:18 checkout (calls Cart.token)');
    expect(await seal.team('callers', '@shop/shop.py:9')).toContain('shop.py:18 checkout');

    seal.write({
      'src/seal/signer.py': null,
      'src/seal/keys.py': SIGNER['src/seal/signer.py'],
      'src/seal/__init__.py': 'from .keys import *\n',
    });
    seal.commit('Move the signer');
    await seal.push();
    expect(await seal.team('callers', 'Signer.sign')).toContain('@shop/shop.py:9');
    shop.write({ 'shop.py': 'class Board:\n    def sign(self): pass\n' });
    shop.commit('Stop signing');
    await shop.push();
    expect(await seal.team('callers', 'Signer.sign')).not.toContain('@shop');

    expect(await textIn(shop.root, 'search', 'sign', '--graph', 'many')).toMatch(/^shop.py:2.*\n… also in seal;/s);
    expect(await seal.team('search', 'derive key')).toMatch(/^In seal:\nsrc\/seal\/keys.py:2/);
    await expect(seal.team('overview')).rejects.toThrow('name one with repo: seal, shop');
    expect(await seal.team('overview', '--repo', 'shop')).toContain('acme/shop');

    await shop.team('remember', 'Boards sign', '--repo', 'shop');
    shop.json('team', 'remove', 'shop', '--graph', 'many');
    expect(await shop.rows('MATCH (n) WHERE n.repo = "shop" RETURN n.text')).toEqual([['Boards sign']]);
    expect(await seal.team('overview')).toContain('acme/seal');
    await shop.push();
    expect(await seal.team('recall', 'boards', '--repo', 'shop')).toContain('Boards sign');
  });

  test.each(Object.entries(OTHER_LANGUAGES))('also in %s', async (graph, [library, user, method]) => {
    const seal = pushable(graph, library);
    await seal.push();
    await pushable(graph, user, 'shop').push();
    expect(await seal.team('callers', method)).toMatch(/has 1 caller:\n@shop\/\S+ (Shop\.)?pay/);
  });
});
