/** A fact to put before an agent unasked. `key` is the same for two notes that say the same. */
export interface Note {
  key: string;
  text: string;
}
