// Whether a file is part of the build that most people run: Linux on amd64, with cgo and no tags.

const DEFAULT_TAGS = /^(linux|amd64|unix|gc|cgo|go1\.\d+)$/;
const SYSTEMS =
  'aix|android|darwin|dragonfly|freebsd|illumos|ios|js|linux|netbsd|openbsd|plan9|solaris|wasip1|windows|zos';
const PROCESSORS = '386|amd64|arm|arm64|loong64|mips|mipsle|mips64|mips64le|ppc64|ppc64le|riscv64|s390x|wasm';
const PLATFORM_SUFFIX = new RegExp(`(?:_(${SYSTEMS}))?(?:_(${PROCESSORS}))?(?:_test)?\\.go$`);
const LONGEST_CONSTRAINT = 1000;

/** `header` is the text before the package clause. */
export function isInDefaultBuild(path: string, header: string): boolean {
  const [, ...platform] = PLATFORM_SUFFIX.exec(path) ?? [];
  const constraint = /^\/\/go:build (.*)/m.exec(header)?.[1]?.slice(0, LONGEST_CONSTRAINT);
  return platform.every((tag) => !tag || DEFAULT_TAGS.test(tag)) && (!constraint || holds(constraint));
}

function holds(constraint: string): boolean {
  const group = /\(([^()]*)\)/;
  if (group.test(constraint)) return holds(constraint.replace(group, (_, inner) => (holds(inner) ? 'gc' : 'never')));
  const termHolds = (term: string): boolean => term.includes('!') !== DEFAULT_TAGS.test(term.replace('!', '').trim());
  return constraint.split('||').some((option) => option.split('&&').every(termHolds));
}
