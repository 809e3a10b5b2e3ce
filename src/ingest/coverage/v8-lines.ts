// Turns V8's ranges in a transformed script into lines of the file that it was made from.
import { readFileSync } from 'node:fs';
import { SourceMap, type SourceMapping } from 'node:module';
import { readSmallFile } from '../../platform/files.ts';

export interface Script {
  path: string;
  codeFile: string;
  mapFile?: string;
  /** Three numbers a range, outer ranges first: its start, its end, and whether it ran. */
  ranges: number[];
}

/** The places in a script whose line in the original is known. */
interface Points {
  offsets: number[];
  lines: number[];
}

const INLINE_MAP = /^\/\/# sourceMappingURL=data:application\/json[^,\n]*;base64,([\w+/=]+)/gm;

export class ScriptLines {
  private readonly points = new Map<string, Points>();

  executed({ codeFile, mapFile, ranges }: Script): Set<number> {
    const points = this.points.get(codeFile) ?? pointsOf(readFileSync(codeFile, 'utf8'), mapFile);
    this.points.set(codeFile, points);
    const ran = new Uint8Array(points.offsets.length);
    for (let at = 0; at < ranges.length; at += 3) {
      const [start = 0, end = 0, count = 0] = ranges.slice(at, at + 3);
      ran.fill(count, firstFrom(points.offsets, start), firstFrom(points.offsets, end));
    }
    return new Set(points.lines.filter((_, at) => ran[at]));
  }
}

function pointsOf(code: string, mapFile: string | undefined): Points {
  const inline = [...code.matchAll(INLINE_MAP)].at(-1);
  const payload = inline?.[1] ? Buffer.from(inline[1], 'base64').toString() : mapFile && readSmallFile(mapFile);
  const map = payload ? new SourceMap(JSON.parse(payload)) : undefined;
  const points: Points = { offsets: [], lines: [] };
  let offset = 0;
  for (const [row, text] of code.slice(0, inline?.index).split('\n').entries()) {
    for (const { index } of text.matchAll(/[\w$]+|["'`[]/g)) {
      const entry: Partial<SourceMapping> = map ? map.findEntry(row, index) : { generatedLine: row, originalLine: row };
      // A line that the transformer added has no entry of its own, and gets the one before it.
      if (entry.originalLine === undefined || entry.generatedLine !== row) continue;
      points.offsets.push(offset + index);
      points.lines.push(entry.originalLine + 1);
    }
    offset += text.length + 1;
  }
  return points;
}

function firstFrom(ascending: readonly number[], value: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ascending[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
