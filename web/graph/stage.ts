import { createNodeBorderProgram } from '@sigma/node-border';
import { MultiDirectedGraph } from 'graphology';
import Sigma from 'sigma';
import { createEdgeArrowHeadProgram, createEdgeCompoundProgram, createEdgeDoubleClampedProgram } from 'sigma/rendering';
import type { Arrow, Bubble } from '../../src/questions/explorer/picture.ts';
import { Labeller, type Spot } from './labels.ts';
import type { Circle } from './layout.ts';
import { CYCLE, inkOf, mix, PALETTES, type Palette, veil } from './palette.ts';
import { MAP, type Scene } from './use-scene.ts';
import { Viewpoint, WORLD } from './viewpoint.ts';

export interface StageEvents {
  onSelect(id: string | undefined): void;
  onToggle(id: string): void;
}

type NodeData = Circle & { bubble: Bubble };
type EdgeData = { arrow: Arrow };

const HEAD = { lengthToThicknessRatio: 5.5, widenessToThicknessRatio: 4.2 };
const ARROW = createEdgeCompoundProgram([
  createEdgeDoubleClampedProgram({ lengthToThicknessRatio: 1 }),
  createEdgeArrowHeadProgram(HEAD),
]);
const BUBBLE = createNodeBorderProgram({
  borders: [
    { size: { attribute: 'rim', defaultValue: 3, mode: 'pixels' }, color: { attribute: 'ink' } },
    { size: { fill: true }, color: { attribute: 'color' } },
  ],
});
const MOST_CAPTIONS = 40;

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
      edgeProgramClasses: { line: ARROW },
      nodeReducer: (_, data) => this.paintNode(data as NodeData),
      edgeReducer: (_, data) => this.paintEdge(data as EdgeData),
      // A radius is a distance in the layout, so that bubbles stay within each other at any zoom.
      itemSizesReference: 'positions',
      zoomToSizeRatioFunction: (ratio) => ratio,
      minEdgeThickness: 1.3,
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
    this.related = new Set();
    graph.clearEdges();
    for (const arrow of this.scene?.arrows ?? []) {
      const isFocused = this.isFocused(arrow);
      if (isFocused) this.related.add(arrow.from).add(arrow.to);
      if (isFocused || !arrow.minor) graph.addEdge(arrow.from, arrow.to, { arrow });
    }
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
    const isDot = !bubble.parent && r < 16;
    const fill = (isDot ? 0.85 : this.isTracing && !isFaint ? 2 * tint : tint) * (isFaint ? 0.35 : 1);
    const isSelected = bubble.id === this.selected;
    return {
      x,
      y,
      size: r,
      color: isOpen ? veil(ink, 0.05) : mix(ink, page, fill),
      ink: isSelected ? text : mix(ink, page, isFaint ? 0.35 : isOpen ? 0.5 : 0.9),
      rim: isSelected || bubble.id === this.hovered ? 5 : 2.8,
    };
  }

  private paintEdge({ arrow }: EdgeData): object {
    const { muted, text } = this.palette;
    const usual = veil(muted, this.related.size > 0 ? 0.12 : 0.42);
    const color = !this.isFocused(arrow) ? usual : arrow.upward ? CYCLE : veil(text, 0.6);
    // With next to no size of its own, an arrow is as thin at every zoom.
    return { color, size: 1e-6 };
  }

  private drawLabels(): void {
    const { scene, viewpoint, sigma } = this;
    if (!scene) return;
    const toScreen = viewpoint.projection();
    const { width, height } = sigma.getDimensions();
    const spots: Spot[] = [];
    for (const bubble of scene.bubbles) {
      const { x, y, r } = toScreen(scene.layout.get(bubble.id) as Circle);
      if (x < -r || y < -r || x > width + r || y > height + r) continue;
      const isStressed = bubble.id === this.hovered || bubble.id === this.selected || this.related.has(bubble.id);
      spots.push({ bubble, x, y, r, isStressed, isFaint: this.isFaint(bubble) });
    }
    const urgency = ({ bubble, isStressed }: Spot): number =>
      bubble.id === this.hovered ? 3 : bubble.id === this.selected ? 2 : Number(isStressed);
    spots.sort((a, b) => urgency(b) - urgency(a) || b.r - a.r);

    const isFew = scene.arrows.length <= MOST_CAPTIONS;
    const captioned = scene.subject === MAP ? [] : scene.arrows.filter((arrow) => isFew || this.isFocused(arrow));
    const captions = captioned.map(({ from, to, kind }) => {
      const [a, b] = [from, to].map((id) => toScreen(scene.layout.get(id) as Circle)) as [Circle, Circle];
      return { text: kind.toLowerCase().replace('_', ' '), x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, r: 0 };
    });
    this.labeller.draw(spots, captions, this.palette);
  }
}
