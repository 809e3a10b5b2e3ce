// A made-up organisation of any size, the same for the same arguments.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

const WORDS =
  'cache index vector parser query socket render schema loader token retry stream buffer router driver matrix lock'.split(
    ' ',
  );
const START = Date.UTC(2022, 0, 1) / 1000;
const SPAN = 4 * 365 * 86_400;

/** Each repository has about 3,150 nodes for each unit of `scale`: commits, files, threads and comments. */
export function generateOrg(folder, { repositories = 8, scale = 1 } = {}) {
  let seed = 1;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  // Low numbers come up far more often, as the busiest people and files do.
  const skewed = (count) => Math.floor(count * random() ** 3);
  const sentence = (length) =>
    Array.from({ length }, () => WORDS[Math.floor(random() * WORDS.length)] + (skewed(40) || '')).join(' ');
  const logins = Array.from({ length: Math.ceil(200 * Math.sqrt(scale)) }, (_, at) => `dev${at}`);
  const people = Object.fromEntries(
    logins.map((login, at) => [login, { name: `Developer ${at}`, email: `${login}@example.com` }]),
  );
  const date = (time) => new Date(time * 1000).toISOString().replace('.000', '');

  function repository(name, index) {
    const [commitCount, fileCount, pullCount, issueCount] = [1200, 300, 300, 150].map((count) =>
      Math.ceil(count * scale),
    );
    const someone = () => logins[(skewed(logins.length) + 7 * index) % logins.length];
    const path = (file) => `src/${WORDS[file % WORDS.length]}/part${file % 7}/file${file}.ts`;
    const remarks = (most, at) =>
      Array.from({ length: Math.floor(random() * (most + 1)) }, () => ({ by: someone(), body: sentence(25), at }));
    const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
    const stream = [];
    const pulls = [];
    for (let at = 0; at < commitCount; at++) {
      const [login, time, title] = [someone(), START + Math.floor((SPAN * at) / commitCount), sentence(5)];
      const isPull = at % 4 === 3 && pulls.length < pullCount;
      const message =
        at % 200 === 150
          ? `Revert "${title}"\n\n${sentence(12)}`
          : isPull
            ? `${title} (#${pulls.length + 1})`
            : `${title}\n\n${sentence(15)}`;
      const signature = `${people[login].name} <${people[login].email}> ${time} +0000`;
      stream.push(`commit refs/heads/main\nauthor ${signature}\ncommitter ${signature}\n${data(message)}`);
      for (const file of new Set([at % fileCount, skewed(fileCount), skewed(fileCount)]))
        stream.push(`M 100644 inline ${path(file)}\n${data(`${name} ${file} ${at}`)}`);
      if (!isPull) continue;
      const when = date(time);
      const reviews = remarks(2, when).map((review) => ({
        ...review,
        comments: remarks(1, when).map((line) => ({ ...line, path: path(at % fileCount) })),
      }));
      const ending = at > commitCount * 0.95 ? { files: [path(skewed(fileCount))] } : { mergedBy: someone() };
      pulls.push({
        number: pulls.length + 1,
        title,
        body: sentence(40),
        by: login,
        at: when,
        comments: remarks(3, when),
        reviews,
        ...ending,
      });
    }
    const issues = Array.from({ length: issueCount }, (_, at) => {
      const when = date(START + Math.floor((SPAN * at) / issueCount));
      const issue = {
        number: pullCount + at + 1,
        title: sentence(6),
        body: sentence(50),
        by: someone(),
        at: when,
        comments: remarks(4, when),
      };
      return {
        ...issue,
        assignees: at % 3 === 0 ? [someone()] : [],
        ...(at % 4 > 0 && { state: 'CLOSED', closedBy: at + 1 }),
      };
    });
    const root = join(folder, `${name}.git`);
    execFileSync('git', ['init', '--quiet', '--bare', '--initial-branch=main', root]);
    execFileSync('git', ['-C', root, 'fast-import', '--quiet'], { input: stream.join('') });
    return {
      name,
      root,
      pulls,
      issues,
      releases: [{ tag: 'v1.0', name: 'First', body: sentence(30), at: date(START + SPAN) }],
    };
  }
  return {
    login: 'acme',
    people,
    repositories: Array.from({ length: repositories }, (_, at) => repository(`repo${at}`, at)),
  };
}
