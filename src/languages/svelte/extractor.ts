import { FILE } from '../builder.ts';

import type { Extractor } from '../language.ts';
import { type Component, componentExtractor, type Script } from '../typescript/components/component.ts';
import { attributeOf } from '../typescript/components/markup.ts';
import { STORE_VALUE } from '../typescript/keys.ts';

import { lowerModule } from '../typescript/lower/modules.ts';
import { readTemplate } from './template.ts';

const RUNES = new Set(['state', 'derived', 'effect', 'props', 'bindable', 'inspect', 'host']);

export const extractor: Extractor = componentExtractor('svelte', 'single', (component, { text, tokens, scripts }) => {
  const { cx } = component;
  for (const script of scripts.filter(isShared)) lowerModule(cx, component.enterScript(script).body, FILE, () => {});
  component.inside(() => {
    bindStores(component, text);
    // What an instance's script exports are its props and methods.
    for (const script of scripts.filter((each) => !isShared(each)))
      lowerModule(cx, component.enterScript(script).body, component.declaration, () => {});
    cx.statements(component.enter(readTemplate(text, tokens)).body);
  });
});

/** Whether a script runs once for all instances. */
function isShared({ tag }: Script): boolean {
  return attributeOf(tag, 'module') !== undefined || attributeOf(tag, 'context')?.value?.text === 'module';
}

/** `$name` is a use of the store `name`, with the type of what the store holds. */
function bindStores({ cx: { b } }: Component, text: string): void {
  for (const name of new Set(text.match(/(?<=(?<![\w$])\$)[A-Za-z_]\w*/g))) {
    if (RUNES.has(name)) continue;
    const value = b.branch(() => {
      b.narrow(b.name(name), b.member(b.name(name), STORE_VALUE));
      return b.name(name);
    });
    b.bind(`$${name}`, value, { type: value });
  }
}
