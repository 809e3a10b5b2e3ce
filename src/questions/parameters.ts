import * as z from 'zod/mini';
import type { Question } from './question.ts';

/** One input field, as the CLI, its help and the reference need to know it. */
export interface Parameter {
  name: string;
  /** As in `--include-code`. */
  flag: string;
  type: 'string' | 'number' | 'boolean' | 'list';
  description: string;
  required: boolean;
  isSubject: boolean;
  default?: unknown;
  choices?: string[];
}

const TYPES: Record<string, Parameter['type']> = { number: 'number', boolean: 'boolean', array: 'list' };

const known = new WeakMap<Question['input'], Parameter[]>();

export function parametersOf(question: Question): Parameter[] {
  const parameters = known.get(question.input) ?? describeFields(question);
  known.set(question.input, parameters);
  return [...parameters];
}

function describeFields(question: Question): Parameter[] {
  return Object.entries(question.input.shape as Record<string, z.ZodMiniType>).map(([name, field]) => {
    const layers = layersOf(field);
    const innermost = layers.at(-1) ?? field;
    const absent = z.safeParse(field, undefined);
    return {
      name,
      flag: `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`,
      type: TYPES[innermost.def.type] ?? 'string',
      description: layers.map((layer) => z.globalRegistry.get(layer)?.description).find(Boolean) ?? '',
      required: !absent.success,
      isSubject: name === question.subject,
      default: absent.data,
      choices: 'options' in innermost && innermost.def.type === 'enum' ? (innermost.options as string[]) : undefined,
    };
  });
}

/** A field and what it wraps, as `optional` wraps a string. */
function layersOf(field: z.ZodMiniType): z.ZodMiniType[] {
  return 'innerType' in field.def ? [field, ...layersOf(field.def.innerType as z.ZodMiniType)] : [field];
}
