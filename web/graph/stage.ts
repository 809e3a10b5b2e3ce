import { createNodeBorderProgram } from '@sigma/node-border';
import { MultiDirectedGraph } from 'graphology';
import Sigma from 'sigma';
import { createEdgeArrowHeadProgram, createEdgeCompoundProgram, createEdgeDoubleClampedProgram } from 'sigma/rendering';
import type { Arrow, Bubble } from '../../src/questions/explorer/picture.ts';
import { colourOf } from '../ui/kinds.tsx';
import { type Caption, Labeller, type Spot } from './labels.ts';
import { type Circle, isDot, isRegion } from './layout/task.ts';
import { CYCLE, inkOf, mix, PALETTES, type Palette, veil } from './palette.ts';
import type { Scene } from './use-scene.ts';
import { Viewpoint, WORLD } from './viewpoint.ts';

export interface StageEvents {
  onSelect(id: string | undefined): void;
  onToggle(id: string): void;
}

type NodeData = Circle & { bubble: Bubble };
type EdgeData = { arrow: Arrow };

const HEAD = { lengthToThicknessRatio: 3.6, widenessToThicknessRatio: 2.9 };
const LINE = createEdgeDoubleClampedProgram({ lengthToThicknessRatio: 0.5 });
const ARROW = createEdgeCompoundProgram([LINE, createEdgeArrowHeadProgram(HEAD)]);
const BUBBLE = createNodeBorderProgram({
  borders: [
    { size: { attribute: 'rim', defaultValue: 3, mode: 'pixels' }, color: { attribute: 'ink' } },
    { size: { fill: true }, color: { attribute: 'color' } },
  ],
});
/** An arrow shows faintly where it passes behind a module, so that it does not seem to start there. */
const REGION_OPACITY = 0.72;
/** The names of more small bubbles than this would hide them. */
const FEW_RELATED = 14;
const MOST_CAPTIONS = 40;
/** The least radius of the selection, in pixels. */
const PIN = 6;

/** Draws scenes with sigma. It throws where there is no WebGL. */
export class Stage {
  readonly viewpoint: Viewpoint;
  private readonly sigma: Sigma;
  private readonly pen: CanvasRenderingContext2D;
  private readonly labeller: Labeller;
  private readonly resizing: ResizeObserver;
  private scene?: Scene;
  private palette: Palette = PALETTES.light;
  private isTracing = false;
  private selected?: string;
  private hovered?: string;
  /** The bubble whose arrows are shown, and those at their other ends. */
  private focus?: string;
  private related = new Set<string>();

  constructor(container: HTMLElement, events: StageEvents) {
    this.sigma = new Sigma(new MultiDirectedGraph(), container, {
      nodeProgramClasses: { circle: BUBBLE },
      edgeProgramClasses: { arrow: ARROW, line: LINE },
      nodeReducer: (_, data) => this.paintNode(data as NodeData),
      edgeReducer: (_, data) => this.paintEdge(data as EdgeData),
      // A radius is a distance in the layout, so that bubbles stay within each other at any zoom.
      itemSizesReference: 'positions',
      zoomToSizeRatioFunction: (ratio) => ratio,
      // A part of the thickness goes into the soft border, which is thinner on a sharp screen.
      minEdgeThickness: devicePixelRatio > 1 ? 1.7 : 2.2,
      antiAliasingFeather: 1.3,
      renderLabels: false,
      defaultDrawNodeHover: () => {},
      enableCameraRotation: false,
      stagePadding: 0,
      minCameraRatio: 0.0005,
      maxCameraRatio: 20,
      zoomingRatio: 1.4,
      allowInvalidContainer: true,
    });
    this.sigma.setCustomBBox({ x: [-WORLD / 2, WORLD / 2], y: [-WORLD / 2, WORLD / 2] });
    this.viewpoint = new Viewpoint(this.sigma);
    this.pen = this.sigma.getCanvases().labels?.getContext('2d') as CanvasRenderingContext2D;
    this.labeller = new Labeller(this.pen);
    this.resizing = new ResizeObserver(() => this.sigma.scheduleRender());
    this.resizing.observe(container);
    this.listen(events);
    document.fonts.ready.then(() => {
      this.labeller.forget();
      if (container.isConnected) this.sigma.scheduleRender();
    });
  }

  show(scene: Scene, selected: string | undefined, palette: Palette): void {
    Object.assign(this, { selected, palette });
    if (scene === this.scene) this.repaint();
    else this.load(scene);
  }

  private load(scene: Scene): void {
    this.scene = scene;
    this.isTracing = scene.bubbles.some(({ hops }) => hops !== undefined);
    this.hovered = undefined;
    const graph = new MultiDirectedGraph();
    for (const bubble of scene.bubbles) graph.addNode(bubble.id, { ...scene.layout.get(bubble.id), bubble });
    this.refocus(graph);
    this.sigma.setGraph(graph);
  }

  close(): void {
    this.resizing.disconnect();
    this.sigma.kill();
  }

  private listen({ onSelect, onToggle }: StageEvents): void {
    const hover = (id: string | undefined): void => {
      this.sigma.getContainer().style.cursor = id ? 'pointer' : '';
      this.hovered = id;
      this.repaint();
    };
    this.sigma
      .on('afterRender', () => this.drawLabels())
      .on('enterNode', ({ node }) => hover(node))
      .on('leaveNode', () => hover(undefined))
      .on('clickNode', ({ node }) => onSelect(node))
      .on('clickStage', () => onSelect(undefined))
      .on('doubleClickNode', ({ node, event }) => {
        event.preventSigmaDefault();
        onToggle(node);
      });
  }

  private repaint(): void {
    this.refocus(this.sigma.getGraph());
    this.sigma.scheduleRefresh();
  }

  /** The graph holds only the arrows that are drawn now, which are few. */
  private refocus(graph: MultiDirectedGraph): void {
    const isClosed = (id?: string): boolean =>
      graph.hasNode(id) && (graph.getNodeAttributes(id) as NodeData).bubble.state !== 'open';
    this.focus = isClosed(this.hovered) ? this.hovered : graph.hasNode(this.selected) ? this.selected : undefined;
    const arrows = this.scene?.arrows ?? [];
    const isPointed = this.focus !== undefined && this.focus === this.hovered;
    const traced = arrows.filter((arrow) => arrow.traced);
    // An open module's own arrows would only lead out of sight.
    const own =
      isPointed || (!this.isTracing && isClosed(this.focus)) ? arrows.filter((arrow) => this.isFocused(arrow)) : [];
    const isMap = this.scene?.shape === 'map';
    const isCrowded = isMap && (own.length > 0 || this.isTracing);
    const drawn = !isCrowded ? arrows.filter(({ minor }) => !minor) : own.length > 0 ? own : traced;
    this.related = new Set((isCrowded ? drawn : own).flatMap(({ from, to }) => [from, to]));
    graph.clearEdges();
    for (const arrow of drawn) graph.addEdge(arrow.from, arrow.to, { arrow });
    // Among packed bubbles, an arrow that passed under them would hardly be seen.
    this.sigma.getContainer().classList.toggle('arrows-above', isCrowded);
  }

  private isFocused({ from, to }: Arrow): boolean {
    return from === this.focus || to === this.focus;
  }

  private isFaint({ id, parent, hops, state }: Bubble): boolean {
    if (id === this.focus || this.related.has(id)) return false;
    if (this.isTracing) return hops === undefined;
    return this.related.size > 0 && state !== 'open' && parent !== this.focus;
  }

  private paintNode({ x, y, r, bubble }: NodeData): object {
    const { page, text, tint } = this.palette;
    const ink = inkOf(bubble, this.isTracing);
    const isFaint = this.isFaint(bubble);
    const isOpen = bubble.state === 'open';
    const fill = (isDot(bubble) ? 0.85 : this.isTracing && !isFaint ? 2 * tint : tint) * (isFaint ? 0.35 : 1);
    const isSelected = bubble.id === this.selected;
    return {
      x,
      y,
      size: r,
      color: isOpen ? veil(ink, 0.035) : mix(ink, page, fill, isRegion(bubble) ? REGION_OPACITY : 1),
      ink: isSelected ? text : mix(ink, page, isFaint ? 0.35 : isOpen ? 0.5 : 0.9),
      rim: isSelected || bubble.id === this.hovered ? 5 : 2.8,
    };
  }

  private paintEdge({ arrow }: EdgeData): object {
    const isFeature = arrow.kind === 'IMPLEMENTS' && this.scene?.shape === 'map';
    const isStressed = arrow.traced || (this.related.size > 0 && this.isFocused(arrow));
    const ink = isFeature ? colourOf({ kind: 'Feature' }) : arrow.upward ? CYCLE : this.palette.muted;
    const opacity = isStressed || isFeature ? 0.75 : this.related.size > 0 ? 0.14 : 0.4;
    // With next to no size of its own, an arrow is as thin at every zoom.
    return { type: isFeature ? 'line' : 'arrow', color: veil(ink, opacity), size: 1e-6 };
  }

  private drawLabels(): void {
    const { scene, viewpoint, sigma } = this;
    if (!scene) return;
    const toScreen = viewpoint.projection();
    const { width, height } = sigma.getDimensions();
    const spots: Spot[] = [];
    for (const bubble of scene.bubbles) {
      const circle = scene.layout.get(bubble.id) as Circle;
      const { x, y, r } = toScreen(circle);
      if (x < -r || y < -r || x > width + r || y > height + r) continue;
      const isRoomy = this.related.size <= FEW_RELATED || r >= 2 * PIN;
      const isStressed =
        bubble.id === this.hovered || bubble.id === this.selected || (this.related.has(bubble.id) && isRoomy);
      const side = scene.shape === 'fan' ? Math.sign(circle.x) : 0;
      spots.push({ bubble, x, y, r, side, isStressed, isFaint: this.isFaint(bubble) });
    }
    const urgency = ({ bubble, isStressed }: Spot): number =>
      bubble.id === this.hovered ? 3 : bubble.id === this.selected ? 2 : Number(isStressed);
    spots.sort((a, b) => urgency(b) - urgency(a) || b.r - a.r);

    const selection = spots.find(({ bubble }) => bubble.id === this.selected);
    if (selection && selection.r < PIN) this.pin(selection);
    this.labeller.draw(spots, scene.shape === 'map' ? [] : this.captions(scene), this.palette);
  }

  /** Marks a bubble that is too small to be found. */
  private pin(spot: Spot): void {
    const { pen, palette } = this;
    spot.r = PIN;
    Object.assign(pen, { fillStyle: inkOf(spot.bubble, this.isTracing), strokeStyle: palette.text, lineWidth: 2 });
    pen.beginPath();
    pen.arc(spot.x, spot.y, PIN, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }

  private captions({ arrows, layout, shape }: Scene): Caption[] {
    const toScreen = this.viewpoint.projection();
    const captioned = arrows.length <= MOST_CAPTIONS ? arrows : arrows.filter((arrow) => this.isFocused(arrow));
    return captioned.map(({ from, to, kind }) => {
      const [a, b] = [layout.get(from), layout.get(to)] as [Circle, Circle];
      // In a fan, there is room only towards the outer end.
      const share = shape !== 'fan' ? 0.5 : a.x === 0 ? 0.72 : 0.28;
      const place = toScreen({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share, r: 0 });
      return { ...place, text: kind.toLowerCase().replace('_', ' ') };
    });
  }
}
