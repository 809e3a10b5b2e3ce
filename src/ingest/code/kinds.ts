// What a file is, from its path and text: whether it is worth reading, and what it is for.
import type { Role } from '../../graph/model.ts';
import type { Language } from '../../languages/language.ts';
import { languages } from '../../languages/registry.ts';

const MEGABYTE = 2 ** 20;
export const LARGEST_SOURCE = 4 * MEGABYTE;
const LARGEST_OTHER = MEGABYTE;

const BINARY =
  /\.(png|jpe?g|gif|webp|avif|ico|icns|bmp|tiff?|psd|pdf|woff2?|[ot]tf|eot|mp[34]|m4a|mov|webm|ogg|wav|zip|gz|tgz|bz2|xz|zst|7z|jar|whl|class|pyc|wasm|exe|dll|so|dylib|node|sqlite3?|parquet|npy|npz|onnx)$/i;
const SECRET =
  /(^|\/)(\.env(\.(?!(example|sample|template|dist)$)[^/]*)?|[^/]+\.env|\.envrc|\.npmrc|\.pypirc|\.netrc|\.pgpass|\.htpasswd|\.git-credentials|id_(rsa|dsa|ecdsa|ed25519)|(credentials|secrets?)(\.(json|ya?ml|toml|ini|properties))?|[^/]+\.(pem|key|p12|pfx|jks|keystore|tfvars|tfstate))$/i;
const MINIFIED = /[.-]min\.([cm]?js|css)$|\.([cm]?js|css)\.map$/;

const VENDORED = /(^|\/)(_?vendor(ed)?|third[_-]?party|node_modules|bower_components|site-packages|\.yarn)\//i;
const GENERATED_PATH =
  /(^|\/)(__generated__|generated)\/|(\.pb(\.gw)?\.go|_pb2(_grpc)?\.pyi?|_pb\.(d\.ts|[jt]s)|[._](gen|generated)\.\w+|\.snap|[.-]lock(\.json|\.yaml)?|(^|\/)go\.sum)$/;
const GENERATED_MARK =
  /^[ \t]*(?:\/\/|\/?\*|#|"""|<!--).*(?:@generated\b|\bgenerated\b.*\bdo not (?:edit|modify)|\bdo not (?:edit|modify)\b.*generated\b|\b(?:file|code) (?:is|was|has been) (?:auto-?|automatically )generated|\b(?:auto-?|automatically )generated (?:by|from|file)\b)/im;
const COMPILED_MARK = /\n\/\/# sourceMappingURL=\S+\s*$/;
const TEST_FOLDER = /(^|\/)(tests?|__tests__|testdata|__fixtures__|__mocks__)\//;
const EXAMPLE_FOLDER = /(^|\/)(_?examples?|samples?|demos?|bench(marks?)?)\//;
/** Below these, folders spell a package's name, as in `com/example`. */
const PACKAGE_FOLDERS = /(^|\/)(java|kotlin|scala|com|org)\/.*/;

export function isManifest(path: string): boolean {
  return languages.some((language) => language.isManifest(path));
}

/** Why a file is not even read. */
export function reasonToSkipUnread(path: string, size: number, isSource: boolean): string | undefined {
  if (!isSource && SECRET.test(path)) return 'may hold secrets';
  if (BINARY.test(path)) return 'binary';
  if (MINIFIED.test(path)) return 'minified';
  const limit = isSource ? LARGEST_SOURCE : LARGEST_OTHER;
  return size > limit ? `larger than ${limit / MEGABYTE} MB` : undefined;
}

export function reasonToSkipText(text: string, lines: number, isSource: boolean): string | undefined {
  if (text.slice(0, 8000).includes('\0')) return 'binary';
  return isSource && text.length >= 4000 && isMinified(text, lines) ? 'minified' : undefined;
}

/** One long line of data among ordinary code does not make a file minified, but statements run together do. */
function isMinified(text: string, lines: number): boolean {
  const isDense = (sign: RegExp, sample: string): boolean => sample.split(sign).length > sample.length / 200;
  if (text.length / lines >= 300) return isDense(/[;{]/, text);
  // Some minifiers wrap their lines, but none indents them.
  const middle = text.slice(text.length >> 1, (text.length >> 1) + 8000);
  return !/\n[ \t]/.test(middle) && isDense(/[;{}](?=[a-z])/, middle);
}

export function roleOf(path: string, text: string, language: Language | undefined): Role | undefined {
  if (VENDORED.test(path)) return 'vendored';
  // A generated test must still be found and run.
  if (language ? language.isTestFile(path) : TEST_FOLDER.test(path)) return 'test';
  if (GENERATED_PATH.test(path) || GENERATED_MARK.test(text.slice(0, 1500))) return 'generated';
  if (COMPILED_MARK.test(text.slice(-300))) return 'generated';
  return EXAMPLE_FOLDER.test(path.replace(PACKAGE_FOLDERS, '/')) ? 'example' : undefined;
}
