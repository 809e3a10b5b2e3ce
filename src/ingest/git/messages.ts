// What the text of a commit or pull request says about other things.

export interface RevertClaim {
  hashes: string[];
  pulls: number[];
  /** The quoted title in `Revert "…"`. */
  title?: string;
  reason: string;
}

export interface PullClaim {
  number: number;
  title: string;
}

const MAX_REASON = 400;
const REVERT_TITLE = /^(?:\w+(?:\([^)]*\))?: *)?(?:partial(?:ly)? )?(?:revert(?:s|ed|ing)?|roll(?:ed)? ?back)\b/i;
const REVERTED_COMMIT = /\b(?:this (?:partially )?reverts|^reverts?:?)\s+(?:commit\s+)?([0-9a-f]{7,64})\b/gim;
/** As in "Fix the hang by reverting 894714a and 00cc734". */
const REVERTED_IN_TITLE =
  /(?<!(?:\bnot|n't|\bof|\bwithout) )\brevert(?:s|ing)? (?:commits? )?((?:[0-9a-f]{7,64}\b(?:,| and|, and)? ?)+)/i;
const HASH = /\b(?=[a-f]*\d)[0-9a-f]{7,64}\b/g;
const REVERTED_PULL =
  /(?:\bthis reverts|^(?:\* )?reverts?:?) +(?:PR |pull request )?([\w.-]+\/[\w.-]+)?#(\d{1,9})\b/gim;
const REVERT_BOILERPLATE =
  /\bthis (?:partially )?reverts commit\s+[0-9a-f]{7,64}(?:, reversing\s+changes made to [0-9a-f]{7,64})?\.?|^reverts:? +\S*#\d+\.?|^(?:\* )?revert ".*$|^[\w-]+-(?:by|id):.*$|^-{3,}$/gim;
const CLOSING = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +#(\d{1,9})\b/gi;
const FORMATTING =
  /^style(?:\([^)]*\))?:|\b(?:re-?format(?:s|ted|ting)?|auto-?format\w*|trailing whitespaces?|line endings)\b|\b(?:run|ran|appl(?:y|ied)|format(?:ted)?(?: \w+)? with) +(?:black|prettier|gofmt|rustfmt|clang-format|isort|ruff format|biome|(?:the )?formatter)\b/i;

/** The people in trailers such as `Co-authored-by: Name <email>`, in that same form. */
export function trailerPeople(body: string, trailer: 'co-authored-by' | 'reviewed-by'): string[] {
  if (!body.includes('<')) return [];
  return [...body.matchAll(/^[ \t]*([a-z-]+-by):([^<\n]*)<([^<>\n]*)>/gim)]
    .filter((match) => match[1]?.toLowerCase() === trailer)
    .map((match) => `${match[2]?.trim()} <${match[3]?.trim()}>`);
}

/** The pull request that a merge or squash commit landed, in the wording of GitHub, GitLab or Bitbucket. */
export function pullClaim(subject: string, body: string, isMerge: boolean): PullClaim | undefined {
  const squashed = /\((?:pull request )?#(\d{1,9})\)$/.exec(subject);
  if (squashed) return { number: Number(squashed[1]), title: subject.slice(0, squashed.index).trim() };
  if (!isMerge) return undefined;
  const merged =
    /^Merge (?:pull request|PR) #(\d{1,9})\b/.exec(subject) ?? /^See merge request \S*!(\d{1,9})$/m.exec(body);
  return merged ? { number: Number(merged[1]), title: body.split('\n', 1)[0] || subject } : undefined;
}

/** `repository`, as `owner/name`, lets a revert of another repository's pull request be told from one of its own. */
export function revertClaim(title: string, body: string, repository?: string): RevertClaim | undefined {
  const titled = REVERT_TITLE.test(title);
  const inTitle = titled ? undefined : REVERTED_IN_TITLE.exec(title)?.[1];
  if (!titled && !inTitle && !/revert/i.test(body)) return undefined;
  const quoted = titled ? /"(.+)"/.exec(title)?.[1] : undefined;
  const hashes = [...body.matchAll(REVERTED_COMMIT)].map((match) => match[1] as string);
  const pulls = [...body.matchAll(REVERTED_PULL)]
    .filter(([, owner]) => !owner || !repository || owner.toLowerCase() === repository.toLowerCase())
    .map((match) => Number(match[2]));
  hashes.push(...(inTitle?.match(HASH) ?? []));
  if (titled && !quoted) {
    const own = title.replace(/\(#\d+\)$/, '');
    hashes.push(...(own.match(HASH) ?? []));
    pulls.push(...[...own.matchAll(REVERTED_PULL)].map((match) => Number(match[2])));
  }
  if (!titled && hashes.length + pulls.length === 0) return undefined;
  const said = body.replace(REVERT_BOILERPLATE, '').replace(/\s+/g, ' ').trim();
  // Git's own sentence may have been carried on, as in "This reverts commit 1a2b3c4, which broke the build".
  const reason = said
    .replace(/^[,;:] ?/, '')
    .replace(/^which\b/, 'It')
    .slice(0, MAX_REASON);
  return { hashes, pulls, title: quoted, reason };
}

export function closedNumbers(text: string): number[] {
  return text.includes('#') ? [...text.matchAll(CLOSING)].map((match) => Number(match[1])) : [];
}

export function mentionedNumbers(text: string): number[] {
  return [...text.matchAll(/(?<![\w/&])#(\d{1,9})\b/g)].map((match) => Number(match[1]));
}

export function isFormatting(subject: string): boolean {
  return FORMATTING.test(subject);
}
