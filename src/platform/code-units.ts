/** For a loop over every character of many files. The engine has several kinds of string, and reads a mixture slowly. */
export function codeUnits(text: string): Uint16Array {
  const { buffer, byteOffset } = Buffer.from(text, 'utf16le');
  return new Uint16Array(buffer, byteOffset, text.length);
}
