// A route's full path rests on many files, so all routes are composed again when what any file says of them changes.
import type { GraphEdge, GraphNode } from '../../graph/model.ts';
import type { ResolvedRouting } from '../../languages/routes.ts';
import { groupBy } from '../../platform/collections.ts';
import { composeRoutes } from '../../resolve/route-graph.ts';
import type { SqliteChanges } from '../../store/sqlite/changes.ts';
import type { Ledger } from '../../store/sqlite/ledger.ts';

interface Part {
  node?: GraphNode;
  edges: GraphEdge[];
}

export class RouteUpdate {
  /** As JSON. Undefined is for a file that no longer has any. */
  private readonly changed = new Map<string, string | undefined>();

  constructor(
    private readonly changes: SqliteChanges,
    private readonly ledger: Ledger,
  ) {}

  note(path: string, routing: ResolvedRouting | undefined): void {
    const text = routing && JSON.stringify(routing);
    if (text !== (this.changes.wasEmpty ? undefined : this.ledger.routing(path))) this.changed.set(path, text);
  }

  /** Writes only the routes and requests that came out differently. */
  apply(): void {
    if (this.changed.size === 0) return;
    const before = this.compose();
    for (const [path, text] of this.changed) this.ledger.setRouting(path, text);
    const after = this.compose();
    const differing = [...new Set([...before.keys(), ...after.keys()])].filter(
      (id) => JSON.stringify(before.get(id)) !== JSON.stringify(after.get(id)),
    );
    const stale = differing.filter((id) => before.has(id));
    this.changes.removeNodes(stale.filter((id) => before.get(id)?.node));
    if (stale.length > 0) this.changes.removeEdges(['REQUESTS'], stale);
    this.changes.putNodes(differing.flatMap((id) => after.get(id)?.node ?? []));
    this.changes.putEdges(differing.flatMap((id) => after.get(id)?.edges ?? []));
  }

  /** By the id of each route, and of each symbol that makes requests. */
  private compose(): Map<string, Part> {
    const { nodes, edges } = composeRoutes(
      new Map(this.ledger.routings().map(([path, text]) => [path, JSON.parse(text)])),
    );
    const parts = new Map<string, Part>();
    for (const [from, leaving] of groupBy(edges, (edge) => edge.from)) parts.set(from, { edges: leaving });
    for (const node of nodes) parts.set(node.id, { node, edges: parts.get(node.id)?.edges ?? [] });
    return parts;
  }
}
