// Writes the library's type declarations. They stand alone, so that a user needs none of our development packages.
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const INTERFACE = `
export interface Answer {
  /** Exactly what an agent would read. */
  text: string;
  /** The fields that the command's \`--json\` prints. */
  data: Record<string, unknown>;
  /** The nodes and edges that the answer rests on. */
  evidence: { nodes: GraphNode[]; edges: GraphEdge[] };
}

export interface Options {
  /** Any folder in the repository. By default the current one. */
  folder?: string;
  /** Takes one line about long work, such as a first build. */
  onProgress?(text: string): void;
}

export interface Description {
  name: keyof Inputs;
  summary: string;
  writes: boolean;
  parameters: { name: string; type: string; description: string; required: boolean; default?: unknown }[];
}

/** A failure whose message names the cause, such as an unknown symbol. */
export declare class UserError extends Error {}
/** A request that is wrong in itself. */
export declare class UsageError extends UserError {}

/** Brings the graph up to date, and answers one question. */
export declare function ask<Name extends keyof Inputs>(
  question: Name,
  ...rest: {} extends Inputs[Name] ? [input?: Inputs[Name], options?: Options] : [input: Inputs[Name], options?: Options]
): Promise<Answer>;

export declare function questions(): Promise<Description[]>;
`;

const comment = (text) => `/** ${text.replaceAll('*/', '* /')} */`;

function field({ name, type, description, required, choices }) {
  const written = choices?.map((choice) => JSON.stringify(choice)).join(' | ') ?? (type === 'list' ? 'string[]' : type);
  return `    ${comment(description)}\n    ${name}${required ? '' : '?'}: ${written};`;
}

export async function writeDeclarations(library, file) {
  const { questions } = await import(pathToFileURL(resolve(library)));
  const inputs = (await questions()).map(({ name, summary, parameters }) =>
    [`  ${comment(summary)}`, `  ${name}: {`, ...parameters.map(field), '  };'].join('\n'),
  );
  const model = readFileSync('src/graph/model.ts', 'utf8').replace(
    /export const (\w+) = (\[[^\]]*\]) as const[^;]*;/g,
    (_, name, list) => `declare const ${name}: readonly ${list.replace(/\.\.\.(\w+)/g, '...typeof $1')};`,
  );
  writeFileSync(file, `${model}\nexport interface Inputs {\n${inputs.join('\n')}\n}\n${INTERFACE}\nexport {};\n`);
}
