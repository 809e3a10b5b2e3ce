// The baseline: textbook BM25 over whole files and their paths, with identifiers split. It shares no code with Codelore.
const K1 = 1.2;
const B = 0.75;

function tokens(text) {
  return (text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map((token) => token.toLowerCase());
}

/** `files` is a list of `[path, text]`. Gives the paths, best first. */
export function plainBm25(files, query) {
  const wanted = tokens(query);
  const documents = files.map(([path, text]) => {
    const all = tokens(`${path}\n${text}`);
    const counts = new Map(wanted.map((token) => [token, 0]));
    for (const token of all) if (counts.has(token)) counts.set(token, counts.get(token) + 1);
    return { path, counts, length: all.length, score: 0 };
  });
  const averageLength = documents.reduce((sum, { length }) => sum + length, 0) / documents.length;
  for (const token of wanted) {
    const holders = documents.filter(({ counts }) => counts.get(token) > 0);
    const rarity = Math.log(1 + (documents.length - holders.length + 0.5) / (holders.length + 0.5));
    for (const document of holders) {
      const count = document.counts.get(token);
      document.score += (rarity * count * (K1 + 1)) / (count + K1 * (1 - B + (B * document.length) / averageLength));
    }
  }
  return documents.sort((a, b) => b.score - a.score).map(({ path }) => path);
}
