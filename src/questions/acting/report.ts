// A report in sections, as plain text or as Markdown for GitHub.
import { flag } from '../fields.ts';
import { plural } from '../format.ts';

/** Any part may be a stranger's text. */
export interface Row {
  /** A known login, which Markdown mentions. */
  login?: string;
  code?: string;
  text?: string;
  url?: string;
}

export interface Section {
  title: string;
  rows: Row[];
  /** How many there are, if the rows are only some of them. */
  total?: number;
  /** How to get the rest. */
  rest?: string;
}

export const markdown = flag('As Markdown, for a GitHub comment');

export function renderReport(lead: readonly string[], sections: readonly Section[], asMarkdown = false): string {
  const blocks = sections
    .filter(({ rows }) => rows.length > 0)
    .map(({ title, rows, total = rows.length, rest = 'raise limit' }) => {
      const more = total > rows.length ? [{ text: `… ${plural(total - rows.length, 'more', 'more')}; ${rest}` }] : [];
      const lines = [...rows, ...more].map(asMarkdown ? markdownRow : textRow);
      return [asMarkdown ? `### ${title}\n` : `${title}:`, ...lines].join('\n');
    });
  return [lead.map(asMarkdown ? inert : flat).join(' '), ...blocks].filter(Boolean).join('\n\n');
}

const flat = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

function textRow({ login, code, text, url }: Row): string {
  return flat([login && `@${login}`, code, text, url].filter(Boolean).join(' '));
}

function markdownRow({ login, code, text, url }: Row): string {
  const parts = [
    login && (/^[\w-]+$/.test(login) ? `@${login}` : inert(login)),
    code && codeSpan(code),
    text && inert(text),
    url && /^https?:\/\/[^\s<>]+$/.test(url) && `([link](<${url}>))`,
  ];
  return `- ${parts.filter(Boolean).join(' ')}`;
}

function codeSpan(text: string): string {
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const [fence, pad] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return fence + pad + flat(text) + pad + fence;
}

/**
 * GitHub looks for mentions, issue numbers and addresses after it has undone escapes, so those are split by a space of
 * no width.
 */
function inert(text: string): string {
  return flat(text)
    .replace(/[\\`*_[\]<>&~|$!#]|^[-+=]|(?<=^\d+)[.)]/g, '\\$&')
    .replace(/@|#(?=\d)|:(?=\/\/)|\b(?:www(?=\.)|GH(?=-\d))/gi, '$&\u200b');
}
