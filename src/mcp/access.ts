// Who may use `mcp --http`, and which graphs.
import { readFileSync } from 'node:fs';
import { type ParseError, parse } from 'jsonc-parser';
import * as z from 'zod/mini';
import { messageOf, UserError } from '../platform/errors.ts';
import { decodeText } from '../platform/files.ts';

export interface Grant {
  /** Signs their notes. */
  name: string;
  token: string;
  /** The first is asked where none is named. */
  graphs: string[];
}

const SHORTEST_TOKEN = 16;

const TOKENS = z.record(z.string(), z.object({ token: z.string(), graphs: z.array(z.string()).check(z.minLength(1)) }));

/** Those in `file`, and `CODELORE_TOKEN` for `graph`. No error quotes a token. */
export function readGrants(file: string | undefined, graph: string): Grant[] {
  const token = process.env.CODELORE_TOKEN;
  const grants = [
    ...(file === undefined ? [] : grantsIn(file)),
    ...(token ? [{ name: '', token, graphs: [graph] }] : []),
  ];
  if (grants.some((grant) => grant.token.length < SHORTEST_TOKEN))
    throw new UserError(`a token must have at least ${SHORTEST_TOKEN} characters, as from: openssl rand -hex 24`);
  if (new Set(grants.map((grant) => grant.token)).size < grants.length) throw new UserError('two tokens are the same');
  return grants;
}

function grantsIn(file: string): Grant[] {
  let text: string;
  try {
    text = decodeText(readFileSync(file));
  } catch (error) {
    throw new UserError(`cannot read the tokens: ${messageOf(error)}`);
  }
  const errors: ParseError[] = [];
  const entries = Object.entries(z.safeParse(TOKENS, parse(text, errors, { allowTrailingComma: true })).data ?? {});
  if (errors.length > 0 || entries.length === 0)
    throw new UserError(`${file} must look like {"ada": {"token": "…", "graphs": ["codelore"]}}`);
  return entries.map(([name, grant]) => ({ name, ...grant }));
}
