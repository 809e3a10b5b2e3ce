// Gathers the licences of the packages whose files are in the bundle.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const NOTICE = /^(licen[cs]e|copying|notice|third.?party)/i;

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
  if (!license && texts.length === 0) throw new Error(`${name} states no licence, so it cannot be bundled`);
  return [`${name} ${version} (${license ?? 'see below'})`, ...texts].join('\n\n');
}

export function writeLicences(target, bundledFiles) {
  const folders = new Set(bundledFiles.flatMap((file) => file.replaceAll('\\', '/').match(PACKAGE_FOLDER)?.[0] ?? []));
  const notices = new Set([...folders].map(noticeOf).sort());
  writeFileSync(
    target,
    `${['Codelore includes parts of these packages.', ...notices].join(`\n\n${'='.repeat(80)}\n`)}\n`,
  );
}
