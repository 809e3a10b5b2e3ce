// Sigma's own labels overlap each other, and stand beside a node however large it is. These do neither.
import type { Bubble } from '../../src/questions/explorer/picture.ts';
import { plural } from '../../src/questions/format.ts';
import { type Circle, isDot, isRegion } from './layout/task.ts';
import type { Palette } from './palette.ts';

/** A bubble, where it is on the screen. */
export interface Spot extends Circle {
  bubble: Bubble;
  /** Named in full, however small it is. */
  isStressed: boolean;
  isFaint: boolean;
  /** Asks for the label on the left (-1) or on the right (1). */
  side?: number;
}

export interface Caption {
  text: string;
  x: number;
  y: number;
}

interface Line {
  text: string;
  size: number;
  weight: number;
  isMuted?: boolean;
}

interface Label {
  lines: Line[];
  x: number;
  /** Of its middle. */
  y: number;
  hasHalo?: boolean;
}

type Box = [left: number, top: number, right: number, bottom: number];

const SMALLEST = 10;
const USUAL = 12;
const LARGEST = 20;
const LEADING = 1.18;
const LONGEST = 30;
/** A bubble inside another is named once its radius is this many pixels. */
const LEAST_RADIUS = 19;
/** With a smaller radius, no label fits inside. */
const LEAST_INSIDE = 13;
const MOST_TRIED = 400;

const fontOf = ({ weight, size }: Line): string => `${weight} ${size}px Inter, system-ui, sans-serif`;
const cut = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1).replace(/[._ -]+$/, '')}…` : text;
const heightOf = (lines: readonly Line[]): number => lines.reduce((sum, { size }) => sum + size * LEADING, 0);

export class Labeller {
  private readonly widths = new Map<string, number>();
  private taken: Box[] = [];

  constructor(private readonly pen: CanvasRenderingContext2D) {}

  /** For when the font has changed. */
  forget(): void {
    this.widths.clear();
  }

  /** Earlier spots have the first claim to room, and captions the last. */
  draw(spots: readonly Spot[], captions: readonly Caption[], palette: Palette): void {
    const named = spots
      .filter(({ bubble, r, isStressed }) => isStressed || !bubble.parent || r >= LEAST_RADIUS)
      .slice(0, MOST_TRIED);
    // No label may cover a small bubble that stands alone, nor the one that matters most.
    const dots = named.filter(
      ({ bubble, r }, at) => isDot(bubble) || ((!bubble.parent || at === 0) && r < LEAST_INSIDE),
    );
    this.taken = dots.map(({ x, y, r }) => [x - r, y - r, x + r, y + r]);
    for (const spot of named) {
      const label = this.choices(spot).find((choice) => this.claim(choice));
      if (label) this.write(label, palette, spot.isFaint);
    }
    for (const { text, x, y } of captions) {
      const label = { lines: [{ text, size: SMALLEST, weight: 450 }], x, y, hasHalo: true };
      if (this.claim(label)) this.write(label, palette, true);
    }
  }

  /** The ways to label a spot, best first. */
  private choices(spot: Spot): Label[] {
    const { bubble, x, y, r, isStressed, side } = spot;
    const { name, hint } = wordsFor(bubble);
    const weight = bubble.kind === 'Module' || bubble.state === 'open' ? 600 : 500;
    const line = { text: cut(name, LONGEST), size: USUAL, weight };
    if (bubble.state === 'open') {
      const text = bubble.kind === 'File' ? bubble.name : line.text;
      return [{ lines: [{ ...line, text, size: r > 60 ? 13 : 11 }], x, y: y - r - 8, hasHalo: true }];
    }
    const inside = isDot(bubble) ? undefined : this.within(r, line, hint);
    if (inside) return [{ lines: inside, x, y }];
    if (bubble.parent && !isStressed) {
      const length = Math.floor((line.text.length * 1.75 * r) / this.widthOf({ ...line, size: SMALLEST }));
      return [{ lines: [{ ...line, size: SMALLEST, text: cut(line.text, length) }], x, y }];
    }
    const reach = r + 7 + this.widthOf(line) / 2;
    const places = [
      ...(side ? [{ x: x + side * reach, y }] : []),
      { x, y: y + r + 9 },
      { x, y: y - r - 8 },
      ...(isRegion(bubble) ? [] : [x + reach, x - reach].map((beside) => ({ x: beside, y }))),
    ];
    return places.map((place) => ({ lines: [line], hasHalo: true, ...place }));
  }

  /** The whole name on one line or two, as large as a circle allows. */
  private within(r: number, line: Line, hint: string): Line[] | undefined {
    if (r < LEAST_INSIDE) return undefined;
    const sized = (texts: string[], across: number): Line[] => {
      const widest = Math.max(...texts.map((text) => this.widthOf({ ...line, text })));
      const size = Math.floor(Math.min((across * r * USUAL) / widest, SMALLEST + r / 11, LARGEST));
      return size >= SMALLEST ? texts.map((text) => ({ ...line, text, size })) : [];
    };
    const [whole] = sized([line.text], 1.8);
    if (!whole) {
      const halves = r >= LEAST_RADIUS ? sized(halvesOf(line.text), 1.65) : [];
      return halves.length > 0 ? halves : undefined;
    }
    const under = { text: hint, size: Math.max(Math.floor(whole.size * 0.7), SMALLEST), weight: 450, isMuted: true };
    return hint && r > 32 && this.widthOf(under) < 1.55 * r ? [whole, under] : [whole];
  }

  private widthOf(line: Line): number {
    const key = `${line.weight} ${line.text}`;
    if (!this.widths.has(key)) {
      this.pen.font = fontOf({ ...line, size: USUAL });
      this.widths.set(key, this.pen.measureText(line.text).width / USUAL);
    }
    return (this.widths.get(key) as number) * line.size;
  }

  private claim({ lines, x, y }: Label): boolean {
    const [across, down] = [Math.max(...lines.map((line) => this.widthOf(line))) / 2 + 2, heightOf(lines) / 2];
    const box: Box = [x - across, y - down, x + across, y + down];
    const isFree = this.taken.every(([l, t, r, b]) => box[0] >= r || box[2] <= l || box[1] >= b || box[3] <= t);
    if (isFree) this.taken.push(box);
    return isFree;
  }

  private write({ lines, x, y, hasHalo }: Label, palette: Palette, isFaint: boolean): void {
    const { pen } = this;
    Object.assign(pen, { textAlign: 'center', textBaseline: 'middle', lineJoin: 'round', lineWidth: 4 });
    pen.strokeStyle = palette.page;
    let top = y - heightOf(lines) / 2;
    for (const line of lines) {
      const middle = top + (line.size * LEADING) / 2;
      pen.font = fontOf(line);
      pen.fillStyle = isFaint || line.isMuted ? palette.muted : palette.text;
      if (hasHalo) pen.strokeText(line.text, x, middle);
      pen.fillText(line.text, x, middle);
      top += line.size * LEADING;
    }
  }
}

/** `cors/index.ts` is known by its folder, and `src/cors` by its end. */
function wordsFor({ kind, name, files }: Bubble): { name: string; hint: string } {
  const parts = name.split('/');
  if (kind === 'File' && parts.length === 2) return { name: parts[0] as string, hint: parts[1] as string };
  if (kind !== 'Module' && kind !== 'Repo') return { name, hint: '' };
  return { name: parts.at(-1) as string, hint: files && files > 1 ? plural(files, 'file') : '' };
}

/** Breaks a name between the two words that are nearest its middle. */
function halvesOf(name: string): string[] {
  const breaks = [...name.matchAll(/(?<=[^\W_][ _-])(?=[^_])|(?<=[a-z])(?=[A-Z.])/g)].map(({ index }) => index);
  const [at] = breaks.sort((a, b) => Math.abs(2 * a - name.length) - Math.abs(2 * b - name.length));
  return at ? [name.slice(0, at).trimEnd(), name.slice(at)] : [name];
}
