import { UsageError } from '../platform/errors.ts';
import type { Request } from './answer.ts';

/** Every question takes `--brain ORG`, or `brain`. It picks the graph, so it is taken out before the question sees its input. */
export function takeBrain(request: Request): { owner: string; request: Request } | undefined {
  const { words, input } = request;
  if (!words) {
    const { brain, ...rest } = (input ?? {}) as Record<string, unknown>;
    if (brain === undefined || brain === null) return undefined;
    return { owner: String(brain), request: { ...request, input: rest } };
  }
  const at = words.findIndex((word) => /^--(brain(=|$)|$)/.test(word));
  const flag = words[at];
  if (flag === undefined || flag === '--') return undefined;
  const isJoined = flag.includes('=');
  const owner = isJoined ? flag.slice('--brain='.length) : words[at + 1];
  if (!owner || owner.startsWith('-')) throw new UsageError('--brain needs the name of an organisation.');
  return { owner, request: { ...request, words: words.toSpliced(at, isJoined ? 1 : 2) } };
}
