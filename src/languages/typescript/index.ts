import type { Language } from '../language.ts';

const TEST_FILE = /(?:^|[/._-])(?:test|spec|e2e|cy)\.[cm]?[jt]sx?$|(?:^|\/)(?:__tests__|tests?|spec|e2e|cypress)\//;
const MANIFEST =
  /(?:^|\/)(?:package\.json|pnpm-workspace\.yaml|[^/]*[jt]sconfig[^/]*\.json|[^/]*tsconfigs?\/[^/]+\.json|typescript-config\/[^/]+\.json)$/;

/** TypeScript and JavaScript are one language here, since their files import each other freely. */
export const typescript: Language = {
  name: 'typescript',
  extensions: ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs'],
  isTestFile: (path) => TEST_FILE.test(path),
  isManifest: (path) => MANIFEST.test(path),
  loadSemantics: async () => (await import('./semantics.ts')).semantics,
  loadExtractor: async () => (await import('./extractor.ts')).extractor,
  loadFrameworks: async () => [
    (await import('./routes/express.ts')).express,
    (await import('./routes/hono.ts')).hono,
    (await import('./routes/fastify.ts')).fastify,
    (await import('./routes/nest.ts')).nest,
    (await import('./routes/next.ts')).next,
  ],
};
