// Facts as bytes: the two long lists of numbers at seven bits a byte, then the rest as JSON.
import type { FileFacts } from '../../languages/facts.ts';
import type { Publication } from '../../store/sqlite/ledger.ts';

const HEADER_BYTES = 8;
const MOST_BYTES_A_NUMBER = 5;
const scratch = Buffer.allocUnsafeSlow(2 ** 20);

function writeNumbers(numbers: Int32Array, bytes: Uint8Array, start: number): number {
  let at = start;
  for (let index = 0; index < numbers.length; index++) {
    let rest = numbers[index] as number;
    for (; rest >>> 7 !== 0; rest >>>= 7) bytes[at++] = rest | 0x80;
    bytes[at++] = rest;
  }
  return at;
}

function readNumbers(numbers: Int32Array, bytes: Uint8Array, start: number): number {
  let at = start;
  for (let index = 0; index < numbers.length; index++) {
    let value = 0;
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
      byte = bytes[at++] as number;
      value |= (byte & 0x7f) << shift;
    }
    numbers[index] = value;
  }
  return at;
}

export function encodeFacts({ code, references, ...rest }: FileFacts): Uint8Array {
  const json = JSON.stringify(rest);
  const room = HEADER_BYTES + (code.length + references.length) * MOST_BYTES_A_NUMBER + json.length * 3;
  const bytes = room <= scratch.length ? scratch : Buffer.allocUnsafe(room);
  bytes.writeUInt32LE(code.length, 0);
  bytes.writeUInt32LE(references.length, 4);
  const end = writeNumbers(references, bytes, writeNumbers(code, bytes, HEADER_BYTES));
  return new Uint8Array(bytes.subarray(0, end + bytes.write(json, end)));
}

export function decodeFacts(stored: Uint8Array): FileFacts {
  const bytes = Buffer.from(stored.buffer, stored.byteOffset, stored.length);
  const numbers = (at: number): Int32Array => new Int32Array(Math.min(bytes.readUInt32LE(at), bytes.length));
  const [code, references] = [numbers(0), numbers(4)];
  const end = readNumbers(references, stored, readNumbers(code, stored, HEADER_BYTES));
  const facts: FileFacts = JSON.parse(bytes.toString('utf8', end));
  // The tables are keyed by the user's names, such as `constructor`.
  const tables = [
    facts.published,
    ...Object.values(facts.published),
    ...facts.declarations.map((each) => each.members),
  ];
  for (const table of tables) if (table) Object.setPrototypeOf(table, null);
  facts.code = code;
  facts.references = references;
  return facts;
}

export function publicationsOf({ published }: FileFacts): Publication[] {
  return Object.entries(published).flatMap(([namespace, table]) =>
    Object.keys(table).map((key): Publication => [namespace, key]),
  );
}
