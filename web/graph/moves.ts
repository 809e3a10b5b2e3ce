// The views that one step leads to from the present one.
import type { CodeMap } from '../../src/questions/explorer/map.ts';
import type { Bubble } from '../../src/questions/explorer/picture.ts';
import { addressOf, isMap, type View } from './view.ts';

/** With nothing named, an impact would open all that it reaches. */
const spelled = (open: string[], { impact }: View): string[] => (impact && open.length === 0 ? [''] : open);

export class Moves {
  readonly view: View;
  private readonly bubbles: ReadonlyMap<string, Bubble>;

  /** `isCurrent` is false while the picture is still that of an earlier view. */
  constructor(view: View, picture: CodeMap | undefined, isCurrent: boolean) {
    // What was opened to reveal something stays open when the selection moves on.
    this.view = picture && isCurrent ? { ...view, open: spelled(picture.open, view) } : view;
    this.bubbles = new Map(picture?.bubbles.map((bubble) => [bubble.id, bubble]));
  }

  bubble(id: string | undefined): Bubble | undefined {
    return this.bubbles.get(id ?? '');
  }

  to(changes: View): string {
    return addressOf({ ...this.view, ...changes });
  }

  /** Leaves a picture that does not hold the node for the map, which holds all. */
  select(node: string | undefined): string {
    return !node || isMap(this.view) || this.bubbles.has(node) ? this.to({ node }) : this.afresh({ node });
  }

  afresh(view: View): string {
    return addressOf({ hide: this.view.hide, ...view });
  }

  /** A feature opens the modules that hold its files. */
  canOpen(id: string): boolean {
    return isMap(this.view) && (this.bubble(id)?.state !== undefined || this.bubble(id)?.kind === 'Feature');
  }

  isOpen(id: string): boolean {
    return this.bubble(id)?.state === 'open';
  }

  toggle(id: string): string {
    const { open = [], deep = [] } = this.view;
    if (!this.isOpen(id)) return this.to({ node: id, open: [...open, id] });
    const { kind, parent } = this.bubble(id) as Bubble;
    // A module's only file is open for as long as the module is.
    const siblings = [...this.bubbles.values()].filter((other) => other.parent === parent);
    if (kind === 'File' && parent && siblings.length === 1) return this.toggle(parent);
    const isApart = (other: string): boolean => !this.holds(id, other);
    return this.to({
      node: id,
      open: spelled(open.filter(isApart), this.view),
      deep: deep.filter((other) => isApart(other) && !this.holds(other, id)),
    });
  }

  openAll(id: string): string {
    return this.to({ node: id, deep: [...new Set([...(this.view.deep ?? []), id])] });
  }

  filter(kind: string): string {
    const { hide = [] } = this.view;
    return this.to({ hide: hide.includes(kind) ? hide.filter((each) => each !== kind) : [...hide, kind] });
  }

  /** What holds a bubble, outermost first. */
  around(id: string | undefined): Bubble[] {
    const parent = this.bubble(this.bubble(id)?.parent);
    return parent ? [...this.around(parent.id), parent] : [];
  }

  private holds(outer: string, inner: string): boolean {
    return inner === outer || this.around(inner).some(({ id }) => id === outer);
  }
}
