import { methodOf } from '../../routes.ts';
import { actionsIn, addRoutes } from '../../routing/annotations.ts';
import type { Framework } from '../../routing/file.ts';
import { C_LIKE, option, prefixesOf } from '../../routing/tokens.ts';

export const nest: Framework = {
  dialect: C_LIKE,
  appliesTo: (text) => text.includes('@Controller('),
  read(file) {
    for (const action of actionsIn(file)) {
      const { args = [] } = action.controllerAnnotations.find(({ name }) => name === 'Controller') ?? {};
      const prefixes = prefixesOf(option(args, 'path') ?? args[0]);
      for (const annotation of action.annotations) {
        const method = methodOf(annotation.name);
        if (method) addRoutes(file, action, annotation, method, prefixes, prefixesOf(annotation.args[0]));
      }
    }
  },
};
