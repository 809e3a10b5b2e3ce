import type { GraphNode } from '../../graph/model.ts';
import { type Identity, loginIn, parseSignature, unifyPeople } from './people.ts';
import type { Account, Repository, Thread } from './repository.ts';

/** Everybody who appears in some repositories, with one node for each person. */
export interface Roster {
  people: GraphNode[];
  signer(repository: Repository, signature: string): GraphNode;
  holder(account: Account): GraphNode;
  /** By `@login` or email, as CODEOWNERS has them. */
  named(handle: string): GraphNode | undefined;
}

function accountsIn({ author, assignees, remarks, merge }: Thread): Account[] {
  return [author, merge?.by, ...assignees, ...remarks.map((remark) => remark.author)].filter((found) => !!found);
}

function signatures({ ancestry, mailmap, hosted }: Repository): Map<string, Identity> {
  const identities = new Map<string, Identity>();
  function count(signature: string): void {
    let identity = identities.get(signature);
    if (!identity) {
      const { name, email } = parseSignature(mailmap.get(signature) ?? signature);
      const written = parseSignature(signature).email;
      const account = hosted?.accounts.get(written.toLowerCase());
      const login = account?.login ?? loginIn(email) ?? loginIn(written);
      identity = { name, email: email.toLowerCase(), login, bot: account?.bot, uses: 0 };
      identities.set(signature, identity);
    }
    identity.uses++;
  }
  for (const commit of ancestry.commits) {
    count(commit.author);
    commit.coauthors?.forEach(count);
    commit.reviewers?.forEach(count);
  }
  return identities;
}

export function rosterOf(repositories: readonly Repository[]): Roster {
  const signed = new Map(repositories.map((repository) => [repository, signatures(repository)]));
  const accounts = new Map<string, Identity>();
  const keyOf = ({ login, bot }: Account): string => `${login} ${bot === true}`;
  for (const account of repositories.flatMap(({ hosted }) => hosted?.threads.flatMap(accountsIn) ?? [])) {
    // No uses: the name under which somebody commits is preferred to the one in their profile.
    accounts.set(keyOf(account), { ...account, name: account.name || account.login, email: '', uses: 0 });
  }
  const persons = unifyPeople([...[...signed.values()].flatMap((all) => [...all.values()]), ...accounts.values()]);
  const handles = new Map<string, GraphNode>();
  for (const [{ email }, person] of persons) {
    handles.set(email, person);
    if (person.props?.login) handles.set(`@${person.props.login}`.toLowerCase(), person);
  }
  return {
    people: [...new Set(persons.values())],
    signer: (repository, signature) => persons.get(signed.get(repository)?.get(signature) as Identity) as GraphNode,
    holder: (account) => persons.get(accounts.get(keyOf(account)) as Identity) as GraphNode,
    named: (handle) => handles.get(handle.toLowerCase()),
  };
}
