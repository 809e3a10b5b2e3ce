import { ANY } from '../../routes.ts';
import { chainsIn } from '../../routing/chains.ts';
import type { Framework } from '../../routing/file.ts';
import { Follower } from '../../routing/routers.ts';
import { C_LIKE, textOf } from '../../routing/tokens.ts';
import { lastOf, mountCallee, namesOfType } from './passing.ts';

/** A pattern may start with a method, and a host. */
const PATTERN = /^(?:([A-Z]+)\s+)?[\w.]*(\/.*?)(?:\{\$\})?$/;

export const netHttp: Framework = {
  dialect: C_LIKE,
  keepsSlash: true,
  appliesTo: (text) =>
    text.includes('"net/http"') &&
    /\.Handle(Func)?\(\s*["`]|NewServeMux/.test(text) &&
    !text.includes('gin-gonic/gin"'),
  read(file) {
    const declared = namesOfType(file.text, /http\.ServeMux/);
    new Follower(file, {
      creates: ({ calls }) => (calls[0]?.name === 'NewServeMux' ? '' : undefined),
      isRouter: (receiver, call) => declared.has(lastOf(receiver)) || /^Handle(Func)?$/.test(call?.name ?? ''),
      step(call, router, follower) {
        const [, method = ANY, path] =
          (call.name.startsWith('Handle') && PATTERN.exec(textOf(call.args[0]) ?? '')) || [];
        const wrapper = chainsIn(call.args[1] ?? [])[0]?.calls[0];
        const inner = follower.routerIn(call.args[1]);
        if (wrapper?.name === 'StripPrefix')
          file.mount(router, textOf(wrapper.args[0]), follower.child(wrapper.args[1]));
        else if (inner) file.mount(router, '', { key: inner });
        else if (path) file.routeCall(router, method, path, call);
        return undefined;
      },
      other: mountCallee,
    }).follow();
  },
};
