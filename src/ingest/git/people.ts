import { personId } from '../../graph/history.ts';
import type { GraphNode } from '../../graph/model.ts';

/** One way in which somebody has signed work. */
export interface Identity {
  name: string;
  /** In lower case. */
  email: string;
  login?: string;
  bot?: boolean;
  /** How much work carries it. The most used name is the one shown. */
  uses: number;
}

const NOREPLY = /^(?:(\d+)\+)?([^@+]+)@users\.noreply\.[\w.-]*github[\w.-]*$/i;
const SHARED_EMAIL = /^(?:no-?reply|none|nobody|unknown|root|you|user|devnull|git)@|@(?:localhost|.*\(none\))$|^[^@]*$/;
const SHARED_NAME = /^(?:unknown|root|admin(?:istrator)?|user|ubuntu|your name|no author|anonymous|developer)$/;
const BOT_NAME =
  /\[bot\]|(?:^|[\s_.-])(?:ro)?bot$|^bot[_-]|^(?:dependabot|renovate|greenkeeper|github[ -]actions?|pre-commit-ci|semantic-release|coderabbit|imgbot|allcontributors|mergify)|^(?:(?:github )?copilot|codex|cursor ?agent|(?:hosted )?weblate|crowdin|transifex|jenkins|travis(?:[ -]ci)?|bors|github|ci|automation|codecov)$/i;
const BOT_EMAIL =
  /\[bot\]@|(?:^|[_.+-])(?:bot|agent)@|^(?:noreply@anthropic\.com|(?:codex|noreply)@openai\.com|cursoragent@cursor\.com|(?:noreply|aider)@aider\.chat|amp@ampcode\.com|openhands@all-hands\.dev|(?:actions?|github-actions|copilot)@github\.com)$|\+copilot@users\./i;

/** Splits git's `Name <email>`. */
export function parseSignature(signature: string): { name: string; email: string } {
  const open = signature.lastIndexOf('<');
  return { name: signature.slice(0, open).trim(), email: signature.slice(open + 1, -1) };
}

function plainName(name: string): string {
  return name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().replace(/\s+/g, ' ').trim();
}

/** The login in a noreply address. */
export const loginIn = (email: string): string | undefined => NOREPLY.exec(email)?.[2];

function isBot(identity: Identity): boolean {
  if (identity.bot) return true;
  return BOT_NAME.test(identity.name) || BOT_EMAIL.test(identity.email) || BOT_NAME.test(identity.login ?? '');
}

/**
 * The number of each login's account, as most of its work has it. Trailers are typed, or made up by a model, and one that
 * pairs a login with somebody else's number must not make the two one person.
 */
function accountsOf(mostUsedFirst: readonly Identity[]): Map<string, string> {
  const accounts = new Map<string, string>();
  for (const { email } of mostUsedFirst) {
    const [, account, login] = NOREPLY.exec(email) ?? [];
    if (account && login && !accounts.has(login)) accounts.set(login, account);
  }
  return accounts;
}

/** Keys that only one person can hold. */
function certainKeys(identity: Identity, accounts: ReadonlyMap<string, string>): string[] {
  const login = identity.login?.toLowerCase();
  const account = accounts.get(loginIn(identity.email) ?? '');
  return [
    `signed:${plainName(identity.name)} <${identity.email}> ${login}`,
    ...(SHARED_EMAIL.test(identity.email) ? [] : [`email:${identity.email}`]),
    ...(login ? [`login:${login.replace('[bot]', '')}`] : []),
    ...(account ? [`account:${account}`] : []),
  ];
}

/** Names that are unlikely to be two people's: full names and handles, but not "David". */
function nameKeys(identity: Identity): string[] {
  const mailbox = identity.email.split('@', 1)[0] as string;
  const surname = plainName(identity.name).split(' ').slice(1).at(-1) ?? '';
  // As `alovelace` is for Ada Lovelace, which is then likely to be her login too.
  const isOwnHandle = surname.length > 3 && mailbox !== surname && mailbox.includes(surname) && !mailbox.includes('.');
  return [identity.name, identity.login ?? (isOwnHandle ? mailbox : '')]
    .map(plainName)
    .filter((name) => !SHARED_NAME.test(name) && (/[\s\d_.-]|[^\p{sc=Latin}]/u.test(name) || name.length > 7))
    .map((name) => `name:${name.replaceAll(' ', '')}`);
}

/** Decides which identities are one person. The result has each identity's person, and is the same in any order. */
export function unifyPeople(identities: readonly Identity[]): Map<Identity, GraphNode> {
  const label = (identity: Identity): string => `${identity.email} ${identity.name} ${identity.login}`;
  const sorted = identities.toSorted((a, b) => b.uses - a.uses || (label(a) < label(b) ? -1 : 1));
  const groups = new Map(sorted.map((identity) => [identity, [identity]]));

  function join(keysOf: (identity: Identity) => string[], allowed: (a: Identity[], b: Identity[]) => boolean): void {
    const holders = new Map<string, Identity>();
    for (const identity of sorted) {
      // A bot that signs with its keeper's address does not become that person.
      const side = isBot(identity) ? 'bot ' : '';
      for (const key of keysOf(identity)) {
        const holder = holders.get(side + key) ?? identity;
        holders.set(side + key, holder);
        const [into, from] = [groups.get(holder), groups.get(identity)] as [Identity[], Identity[]];
        if (into === from || !allowed(into, from)) continue;
        into.push(...from);
        for (const member of from) groups.set(member, into);
      }
    }
  }
  const accounts = accountsOf(sorted);
  join(
    (identity) => certainKeys(identity, accounts),
    () => true,
  );
  // Two accounts are two people, even under one name.
  join(nameKeys, (a, b) => !(a.some(({ login }) => login) && b.some(({ login }) => login)));

  const people = new Map<Identity, GraphNode>();
  const taken = new Set<string>();
  for (const group of new Set(groups.values())) {
    const person = personOf(group, taken);
    taken.add(person.id);
    for (const identity of group) people.set(identity, person);
  }
  return people;
}

function personOf(group: Identity[], taken: ReadonlySet<string>): GraphNode {
  const uses = new Map<string, number>();
  for (const { name, uses: count } of group) if (name) uses.set(name, (uses.get(name) ?? 0) + count);
  const names = [...uses].sort((a, b) => b[1] - a[1]).map(([name]) => name);
  // An account has no email, and has the login of today, which an old noreply address may not.
  const login = group.find(({ email }) => email === '')?.login ?? group.find((identity) => identity.login)?.login;
  const emails = [...new Set(group.map((identity) => identity.email).filter(Boolean))].sort();
  const name = names[0] ?? login ?? emails[0] ?? 'unknown';
  const key = login ? `@${login.toLowerCase()}` : (emails.find((email) => !SHARED_EMAIL.test(email)) ?? name);
  let id = personId(key);
  for (let copy = 2; taken.has(id); copy++) id = personId(`${key}#${copy}`);
  const props = { names: names.toSorted(), emails, ...(login && { login }), ...(group.some(isBot) && { bot: true }) };
  return { id, kind: 'Person', name, qualname: '', path: '', line: 0, endLine: 0, props };
}
