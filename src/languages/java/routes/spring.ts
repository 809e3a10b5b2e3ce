import { ANY, methodOf } from '../../routes.ts';
import { actionsIn, addRoutes } from '../../routing/annotations.ts';
import type { Call } from '../../routing/chains.ts';
import type { Framework } from '../../routing/file.ts';
import { C_LIKE, option, positional, prefixesOf } from '../../routing/tokens.ts';

const pathsOf = ({ args }: Call): string[] => prefixesOf(option(args, 'value', 'path') ?? positional(args)[0]);

function methodsOf({ name, args }: Call): string[] {
  if (name !== 'RequestMapping') return [methodOf(name.replace(/Mapping$/, '')) ?? []].flat();
  const tokens = option(args, 'method')?.flatMap((token) => [token, ...token.inner]);
  return tokens?.flatMap(({ text }) => methodOf(text) ?? []) ?? [ANY];
}

export const spring: Framework = {
  dialect: C_LIKE,
  appliesTo: (text) =>
    text.includes('Mapping') && text.includes('org.springframework') && !text.includes('@FeignClient'),
  read(file) {
    for (const action of actionsIn(file)) {
      const prefixes = action.controllerAnnotations.filter(({ name }) => name === 'RequestMapping').flatMap(pathsOf);
      for (const annotation of action.annotations.filter(({ name }) => name.endsWith('Mapping')))
        for (const method of methodsOf(annotation))
          addRoutes(file, action, annotation, method, prefixes, pathsOf(annotation));
    }
  },
};
