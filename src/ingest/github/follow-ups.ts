import type { GitHubClient, Query } from './client.ts';

export interface Page<Item> {
  nodes: (Item | null)[] | null;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';

export const itemsOf = <Item>(page: Pick<Page<Item>, 'nodes'> | null | undefined): Item[] =>
  page?.nodes?.filter((item) => item !== null) ?? [];

/** A connection of one type of node. */
export interface Connection {
  type: string;
  field: string;
  /** Any arguments beside `first` and `after`. */
  filter?: string;
  selection: string;
}

interface FollowUp {
  id: string;
  connection: Connection;
  after: string | null;
  take(items: never[]): void;
}

/** A query costs its connections divided by 100, to the nearest point, however many items each holds. */
const MOST_PER_QUERY = 140;

function queryFor(batch: readonly FollowUp[]): Query {
  const parameters = batch.map((_, at) => `$id${at}: ID!, $after${at}: String`);
  const parts = batch.map(
    ({ connection: { type, field, filter = '', selection } }, at) =>
      `n${at}: node(id: $id${at}) { ... on ${type} { page: ${field}(first: 100, after: $after${at} ${filter}) { nodes { ${selection} } ${PAGE_INFO} } } }`,
  );
  const variables = batch.flatMap(({ id, after }, at) => [
    [`id${at}`, id],
    [`after${at}`, after],
  ]);
  return {
    text: `query(${parameters}) { rateLimit { cost } ${parts.join(' ')} }`,
    variables: Object.fromEntries(variables),
  };
}

/** Reads the nested connections of many nodes to their ends, many of them in each query. */
export class FollowUps {
  readonly #queue: FollowUp[] = [];

  add<Item>(id: string, connection: Connection, take: (items: Item[]) => void, after: string | null = null): void {
    this.#queue.push({ id, connection, after, take });
  }

  /** Takes a first page that came with its node, and asks for the rest. */
  resume<Item>(id: string, connection: Connection, page: Page<Item> | null, take: (items: Item[]) => void): void {
    take(itemsOf(page));
    if (page?.pageInfo.hasNextPage) this.add(id, connection, take, page.pageInfo.endCursor);
  }

  async finish(client: GitHubClient): Promise<void> {
    let size = MOST_PER_QUERY;
    while (this.#queue.length > 0) {
      const data = await client.query<Record<string, { page: Page<never> | null } | null>>(
        () => queryFor(this.#queue.slice(0, size)),
        () => {
          size = Math.ceil(size / 2);
        },
      );
      for (const [at, { id, connection, take }] of this.#queue.splice(0, size).entries()) {
        this.resume(id, connection, data[`n${at}`]?.page ?? null, take);
      }
    }
  }
}
