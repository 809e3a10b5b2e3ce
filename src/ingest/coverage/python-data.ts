// Reads the SQLite file that coverage.py writes.
import { messageOf, UserError } from '../../platform/errors.ts';
import { Connection } from '../../store/database.ts';
import type { Hit, Stretch } from './measurement.ts';

const SCHEMA_VERSION = 7;

export class PythonData {
  /** By the path that the file had where it was measured. */
  readonly files: ReadonlyMap<string, number>;
  readonly contexts: ReadonlyMap<number, string>;
  private readonly store: Connection;

  constructor(file: string) {
    this.store = new Connection(file);
    try {
      const [[version] = []] = this.rows<[number]>('SELECT version FROM coverage_schema');
      if (version !== SCHEMA_VERSION) {
        throw new UserError(`${file} has coverage.py's format ${version}, and only ${SCHEMA_VERSION} can be read`);
      }
      this.files = new Map(this.rows<[string, number]>('SELECT path, id FROM file'));
      this.contexts = new Map(this.rows<[number, string]>('SELECT id, context FROM context ORDER BY id'));
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** `stretches` says what each context stands for. Other contexts are left out. */
  *hits(file: number, stretches: ReadonlyMap<number, Stretch>): Generator<Hit> {
    const lineRows = this.rows<[number, Uint8Array]>(
      'SELECT context_id, numbits FROM line_bits WHERE file_id = ?',
      file,
    );
    for (const [context, bits] of lineRows) {
      const stretch = stretches.get(context);
      if (stretch) yield { stretch, lines: setBits(bits) };
    }
    // Branch mode fills this table instead. A negative end is the entry to a function, or its exit.
    const arcs =
      "SELECT context_id, group_concat(fromno || ',' || tono) FROM arc WHERE file_id = ? GROUP BY context_id";
    for (const [context, ends] of this.rows<[number, string]>(arcs, file)) {
      const stretch = stretches.get(context);
      if (stretch)
        yield {
          stretch,
          lines: new Set(
            ends
              .split(',')
              .map(Number)
              .filter((line) => line > 0),
          ),
        };
    }
  }

  close(): void {
    this.store.close();
  }

  private rows<Row extends unknown[]>(sql: string, ...values: number[]): Row[] {
    try {
      return this.store.rows<Row>(sql, ...values);
    } catch (error) {
      throw new UserError(`${this.store.file} is damaged, or is not coverage.py's data (${messageOf(error)})`);
    }
  }
}

function setBits(bytes: Uint8Array): number[] {
  const lines: number[] = [];
  for (let at = 0; at < bytes.length; at++) {
    for (let byte = bytes[at] ?? 0; byte !== 0; byte &= byte - 1) lines.push(8 * at + 31 - Math.clz32(byte & -byte));
  }
  return lines;
}
