// Sigma's own labels overlap each other, and stand beside a node however large it is. These do neither.
import type { Bubble } from '../../src/questions/explorer/picture.ts';
import type { Circle } from './layout.ts';
import type { Palette } from './palette.ts';

/** A bubble, where it is on the screen. */
export interface Spot extends Circle {
  bubble: Bubble;
  /** Named in full, however small it is. */
  isStressed: boolean;
  isFaint: boolean;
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

const SMALLEST = 11;
const LARGEST = 20;
const LEADING = 1.2;
const LONGEST = 36;
/** A bubble inside another is named once its radius is this many pixels. */
const LEAST_RADIUS = 19;
const MOST_TRIED = 400;

const fontOf = ({ weight, size }: Line): string => `${weight} ${size}px Inter, system-ui, sans-serif`;
const cut = (text: string, length: number): string => (text.length > length ? `${text.slice(0, length - 1)}…` : text);
const heightOf = (lines: readonly Line[]): number => lines.reduce((sum, { size }) => sum + size * LEADING, 0);

export class Labeller {
  private readonly widths = new Map<string, number>();
  private taken: Box[] = [];

  constructor(private readonly pen: CanvasRenderingContext2D) {}

  /** For when the font has changed. */
  forget(): void {
    this.widths.clear();
  }

  /** Earlier spots and captions have the first claim to room. */
  draw(spots: readonly Spot[], captions: readonly (Circle & { text: string })[], palette: Palette): void {
    this.taken = [];
    const named = spots.filter(({ bubble, r, isStressed }) => isStressed || !bubble.parent || r >= LEAST_RADIUS);
    for (const spot of named.slice(0, MOST_TRIED)) {
      const label = this.choices(spot).find((choice) => this.claim(choice));
      if (label) this.write(label, palette, spot.isFaint);
    }
    for (const { text, x, y } of captions) {
      const label = { lines: [{ text, size: 10, weight: 450 }], x, y, hasHalo: true };
      if (this.claim(label)) this.write(label, palette, true);
    }
  }

  /** The ways to label a spot, best first. */
  private choices(spot: Spot): Label[] {
    const { bubble, x, y, r, isStressed } = spot;
    const [folder, name] = partsOf(bubble);
    const weight = bubble.kind === 'Module' || bubble.state === 'open' ? 600 : 500;
    const line = { text: cut(name, LONGEST), size: 12, weight };
    if (bubble.state === 'open') return [{ lines: [{ ...line, size: 13 }], x, y: y - r, hasHalo: true }];

    const size = Math.min((1.72 * r * line.size) / this.widthOf(line), SMALLEST + r / 14, LARGEST);
    if (size >= SMALLEST && r >= 12) {
      const above = { text: folder, size: Math.max(size * 0.62, 10), weight: 450, isMuted: true };
      const hasRoom = folder !== '' && r > 30 && this.widthOf(above) < 1.5 * r;
      return [{ lines: [...(hasRoom ? [above] : []), { ...line, size }], x, y }];
    }
    const small = { ...line, size: SMALLEST };
    if (bubble.parent && !isStressed) {
      const length = Math.floor((line.text.length * 1.8 * r) / this.widthOf(small));
      return [{ lines: [{ ...small, text: cut(line.text, length) }], x, y }];
    }
    const side = r + 6 + this.widthOf(line) / 2;
    const places = [
      ...(r >= 16 ? [{ x, y, lines: [small] }] : []),
      { x, y: y + r + 10 },
      { x, y: y - r - 9 },
      { x: x + side, y },
      { x: x - side, y },
    ];
    return places.map((place) => ({ lines: [line], hasHalo: true, ...place }));
  }

  private widthOf(line: Line): number {
    const key = `${line.weight} ${line.text}`;
    if (!this.widths.has(key)) {
      this.pen.font = fontOf({ ...line, size: 12 });
      this.widths.set(key, this.pen.measureText(line.text).width / 12);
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
      pen.font = fontOf({ ...line, size: Math.floor(line.size) });
      pen.fillStyle = isFaint || line.isMuted ? palette.muted : palette.text;
      if (hasHalo) pen.strokeText(line.text, x, middle);
      pen.fillText(line.text, x, middle);
      top += line.size * LEADING;
    }
  }
}

/** A module's folder, and the rest of its name. */
function partsOf({ kind, name }: Bubble): [string, string] {
  const end = kind === 'Module' ? name.lastIndexOf('/') + 1 : 0;
  return [name.slice(0, end), name.slice(end)];
}
