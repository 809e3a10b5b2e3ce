import { constantMark, GLOBAL_PREFIX, methodOf } from '../../routes.ts';
import { actionsIn, addRoutes } from '../../routing/annotations.ts';
import type { Framework } from '../../routing/file.ts';
import { C_LIKE, option, prefixesOf } from '../../routing/tokens.ts';

const START = 'NestFactory.create';

/** The argument of `setGlobalPrefix`: a string, or a name that this file gives to one. */
function globalPrefixIn(text: string): string {
  const [, literal, name] = /\.setGlobalPrefix\(\s*(?:['"`]([\w/.-]*)['"`]|(\w+)\s*[,)])/.exec(text) ?? [];
  return literal ?? (name && new RegExp(`\\b${name} = ['"\`]([\\w/.-]*)['"\`]`).exec(text)?.[1]) ?? '';
}

export const nest: Framework = {
  dialect: C_LIKE,
  appliesTo: (text) => text.includes('@Controller(') || text.includes(START),
  read(file) {
    if (file.text.includes(START)) file.constant(GLOBAL_PREFIX, globalPrefixIn(file.text));
    for (const action of actionsIn(file)) {
      const { args = [] } = action.controllerAnnotations.find(({ name }) => name === 'Controller') ?? {};
      const own = prefixesOf(option(args, 'path') ?? args[0]);
      const prefixes = (own.length > 0 ? own : ['']).map((prefix) => `${constantMark(GLOBAL_PREFIX)}/${prefix}`);
      for (const annotation of action.annotations) {
        const method = methodOf(annotation.name);
        if (method) addRoutes(file, action, annotation, method, prefixes, prefixesOf(annotation.args[0]));
      }
    }
  },
};
