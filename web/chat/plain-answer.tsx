// The questions' own text, which is what rules answer with.
import type { ReactNode } from 'react';
import { Code } from '../ui/code.tsx';
import { Cited } from './cited.tsx';

/** A run of numbered lines of source. */
const SOURCE = /((?:^\d+\t.*\n?)+)/m;
const MOST_BLANK = 20;
const PLACE = /((?<![^\s(])[^\s(:]+\.\w+(?::\d+(?:[-,]\d+)*|::\S+))/;

export function PlainAnswer({ text }: { text: string }): ReactNode {
  const pieces = text.split(SOURCE);
  let language: string | undefined;
  const blocks = pieces.map((piece, at) => {
    if (at % 2 === 1) return <Source key={at} lines={piece.trimEnd().split('\n')} language={language} />;
    language = [...piece.matchAll(/\.(\w+):\d+-\d+/g)].at(-1)?.[1] ?? language;
    return piece === ''
      ? null
      : piece
          .replace(/\n$/, '')
          .split('\n')
          .map((line, row) => <Line key={`${at} ${row}`} text={line} />);
  });
  return <div className="plain-answer">{blocks}</div>;
}

/** An answer leaves out blank lines, which are put back so that the numbers run on. */
function Source({ lines, language }: { lines: readonly string[]; language?: string }): ReactNode {
  const first = Number.parseInt(lines[0] ?? '', 10);
  const code: string[] = [];
  for (const line of lines) {
    const at = Math.min(Number.parseInt(line, 10) - first, code.length + MOST_BLANK);
    code[Math.max(at, code.length)] = line.slice(line.indexOf('\t') + 1);
  }
  return <Code code={code.join('\n')} language={language} firstLine={first} />;
}

function Line({ text }: { text: string }): ReactNode {
  const kind = /^\s*…/.test(text) ? 'muted' : /^\S.*:$/.test(text) ? 'heading' : /^\s/.test(text) ? 'detail' : '';
  const pieces = text.trimStart().split(PLACE);
  return (
    <p className={kind}>
      {pieces.map((piece, at) =>
        at % 2 === 0 ? (
          piece
        ) : (
          <Cited key={at} name={piece}>
            <span className="place">{piece}</span>
          </Cited>
        ),
      )}
    </p>
  );
}
