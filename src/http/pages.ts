import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';

const PAGES = ['/', '/graph', '/chat'];

/** The prebuilt files, each on a route of its own, so that no request's path ever reaches the disk. */
export function pageRoutes(folder: string): Hono {
  const routes = new Hono();
  for (const name of readdirSync(folder)) {
    const bytes = readFileSync(join(folder, name));
    const headers = { 'Content-Type': getMimeType(name) ?? 'application/octet-stream', 'Cache-Control': 'no-cache' };
    routes.on('GET', name === 'index.html' ? PAGES : [`/${name}`], (c) => c.body(bytes, 200, headers));
  }
  return routes;
}
