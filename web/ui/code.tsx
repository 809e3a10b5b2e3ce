import { Highlight } from 'prism-react-renderer';
import type { ReactNode } from 'react';

interface Props {
  code: string;
  /** A language's name or file extension. */
  language?: string;
  /** Numbers the lines from here. */
  firstLine?: number;
}

/** The highlighter has few grammars, and these languages read well enough in a neighbour's. */
const NEAREST: Record<string, string> = {
  mjs: 'js',
  cjs: 'js',
  mts: 'ts',
  cts: 'ts',
  pyi: 'py',
  rb: 'py',
  rs: 'rust',
  h: 'c',
  java: 'cpp',
  cs: 'cpp',
  csharp: 'cpp',
  php: 'js',
  vue: 'tsx',
  svelte: 'tsx',
};
/** Colours come from the style sheet, which knows both themes. */
const UNSTYLED = { plain: {}, styles: [] };

export function Code({ code, language = 'text', firstLine }: Props): ReactNode {
  return (
    <Highlight code={code} language={NEAREST[language] ?? language} theme={UNSTYLED}>
      {({ tokens }) => (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which a keyboard must be able to do
        <pre className="code" tabIndex={0}>
          {tokens.map((line, row) => (
            <span key={row} className="line" data-number={firstLine && firstLine + row}>
              {line.map(({ types, content }, column) => (
                <span key={column} className={types.map((type) => `is-${type}`).join(' ')}>
                  {content}
                </span>
              ))}
            </span>
          ))}
        </pre>
      )}
    </Highlight>
  );
}
