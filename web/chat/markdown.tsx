// Markdown as React elements, so that no text can become markup. HTML is shown as it is written, and an image as its link.
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { type ReactNode, useMemo } from 'react';
import { Code } from '../ui/code.tsx';
import { Cited } from './cited.tsx';

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'", nbsp: '\u00a0' };
const decoded = (text: string): string =>
  text.replace(/&(#?\w+);/g, (whole, name) => (Object.hasOwn(ENTITIES, name) && ENTITIES[name]) || whole);

export function Markdown({ text }: { text: string }): ReactNode {
  return useMemo(() => <div className="markdown">{parts(Lexer.lex(text))}</div>, [text]);
}

function parts(tokens: readonly Token[] = []): ReactNode {
  return tokens.map((token, at) => <Part key={at} token={token as MarkedToken} />);
}

function Part({ token }: { token: MarkedToken }): ReactNode {
  switch (token.type) {
    case 'space':
    case 'def':
      return null;
    case 'heading':
      return <h3>{parts(token.tokens)}</h3>;
    case 'paragraph':
      return <p>{parts(token.tokens)}</p>;
    case 'blockquote':
      return <blockquote>{parts(token.tokens)}</blockquote>;
    case 'strong':
    case 'em':
    case 'del':
      return <token.type>{parts(token.tokens)}</token.type>;
    case 'hr':
    case 'br':
      return <token.type />;
    case 'code':
      return <Code code={token.text} language={/^\w+/.exec(token.lang ?? '')?.[0].toLowerCase()} />;
    case 'codespan':
      return (
        <Cited name={token.text}>
          <code>{token.text}</code>
        </Cited>
      );
    case 'link':
      return <Outside address={token.href}>{parts(token.tokens)}</Outside>;
    case 'image':
      return <Outside address={token.href}>Image{token.text && `: ${token.text}`}</Outside>;
    case 'list':
      return <List {...token} />;
    case 'table':
      return <Table {...token} />;
    case 'text':
      return token.tokens ? parts(token.tokens) : decoded(token.text);
    case 'escape':
      return token.text;
    default:
      return token.raw;
  }
}

/** A link's words can say anything, so the site that it leads to stands beside them. */
function Outside({ address, children }: { address: string; children: ReactNode }): ReactNode {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) return children;
  return (
    <a href={address} target="_blank" rel="noreferrer" data-host={new URL(address).host}>
      {children}
    </a>
  );
}

function List({ ordered, start, items }: Tokens.List): ReactNode {
  const rows = items.map(({ task, checked, tokens }, at) => (
    <li key={at}>
      {task && (checked ? '☑ ' : '☐ ')}
      {parts(tokens)}
    </li>
  ));
  return ordered ? <ol start={start || undefined}>{rows}</ol> : <ul>{rows}</ul>;
}

function Table({ header, rows }: Tokens.Table): ReactNode {
  return (
    <table>
      <thead>
        <tr>
          {header.map((cell, at) => (
            <th key={at}>{parts(cell.tokens)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, at) => (
              <td key={at}>{parts(cell.tokens)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
