import { posix } from 'node:path';

/** A name or path that a page spells as code or links to, and the first line that does. */
export type Mention = [text: string, line: number];

export interface Page {
  title: string;
  isDecision: boolean;
  /** Of a decision record: `accepted`, `superseded` and so on. */
  status?: string;
  mentions: Mention[];
}

const MOST_MENTIONS = 500;
const DECISION_PATH = /(?:^|\/)(?:adrs?|decisions?|decision-records|rfcs?)\/|(?:^|\/)adr[-_]?\d/i;
const STATUS = /^[#*\-\s]{0,8}status[*:\s]{1,12}["']?(proposed|draft|accepted|rejected|deprecated|superseded)/im;
const SPAN = /`[~.]?([\w$.@/:#-]{3,200})(?:\([^`\n]{0,100}\))?`|\]\(<?([^\s()#?:<>]{1,300})[^()\n]{0,300}\)/g;

export const isMarkdown = (path: string): boolean => /\.(md|mdx|markdown)$/i.test(path);

/** What a Markdown page is and names. A link's target is given from the root, which `scope` leads. */
export function readPage(path: string, text: string, scope: string): Page {
  const mentions = new Map<string, number>();
  let title: string | undefined;
  let isFenced = false;
  for (const [at, line] of text.split('\n').entries()) {
    if (/^\s*(```|~~~)/.test(line)) isFenced = !isFenced;
    if (isFenced) continue;
    title ??= /^(?:#{1,3} +|title: *)(.+)/.exec(line)?.[1]?.trim();
    for (const [, code, link = ''] of line.matchAll(SPAN)) {
      const target = link.startsWith('/') ? scope + link.slice(1) : posix.join(posix.dirname(path), link);
      const mention = (code ?? target.replaceAll('%20', ' ')).replace(/\/$|:\d+$/, '');
      if (mentions.size < MOST_MENTIONS && !mentions.has(mention)) mentions.set(mention, at + 1);
    }
  }
  const status = STATUS.exec(text)?.[1]?.toLowerCase();
  const isDecision = DECISION_PATH.test(path) || (status !== undefined && /^#+ *decision/im.test(text));
  return {
    title: title ?? posix.basename(path),
    isDecision,
    status: isDecision ? status : undefined,
    mentions: [...mentions],
  };
}
