// Splits a phrase into its terms, and tells names from English.
import { isStopWord } from '../locate/stop-words.ts';

export interface Term {
  text: string;
  /** `grammar` never names code, a `generic` noun says what sort of thing is meant, and a `plain` word seldom matters. */
  kind: 'grammar' | 'generic' | 'plain' | 'content';
  isCode: boolean;
  isQuoted: boolean;
  /** The word before it, articles aside. */
  after: string;
}

const setOf = (text: string): Set<string> => new Set(text.split(/\s+/));

const ARTICLES = setOf('a an the our my your');
const GRAMMAR =
  setOf(`a about across all also am an and any anyone anybody anything are around as at be been being best but by can could
  currently did directly do does doing else ever everything exactly for from had has have here how i if in inside into is it its just me
  most mostly my now of on or our please really right should so some someone somebody something that the their them there these
  they this those to under us usually was we were what when where whether which who whom whose why will with within would you your`);
const GENERIC =
  setOf(`api app application area bit change changes class classes code codebase commit commits component dir
  directory docs documentation domain endpoint feature file files folder function functions helper implementation layer
  library logic method methods module modules package part parts piece place places pr project repo repository route
  service stuff support symbol system thing things`);

const TERM =
  /`([^`]+)`|["“]([^"”]+)["”]|(?<!\w)'([^']+)'(?!\w)|(\b(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS) \/\S*|\S+)/g;
const CODE = /[^\s][_./#:$]+[^\s]|^[_./#$]+\w|\/$|(?:^| )\/|[a-z\d][A-Z]|\(\)$|^(?=.*\d)[\da-f]{7,40}$/;

/** What is quoted or plainly a name or path, within a sentence. */
export const CODE_TERM =
  /`[^`]+`|["“][^"”]+["”]|(?<![\w./:#-])[\w./:#-]*(?:[_/]|\w[.:#]+(?=\w)|[a-z][A-Z])(?:[\w./:#-]*[\w/])?/g;

function trimmed(word: string): string {
  const bare = word.replace(/^[("'“‘]+|[?!.,;:"'”’]+$/g, '').replace(/['’](s|m|re|ve|d|ll)$/, '');
  return bare.includes('(') ? bare : bare.replace(/\)+$/, '');
}

function kindOf(word: string): Term['kind'] {
  if (GRAMMAR.has(word) || !/[\p{L}\p{N}]/u.test(word)) return 'grammar';
  return GENERIC.has(word) ? 'generic' : isStopWord(word) ? 'plain' : 'content';
}

export function termsOf(phrase: string): Term[] {
  const terms: Term[] = [];
  let after = '';
  for (const [, ticked, doubled, single, word = ''] of phrase.matchAll(TERM)) {
    const quoted = ticked ?? doubled ?? single;
    const text = quoted?.trim() ?? trimmed(word);
    if (text === '') continue;
    const isQuoted = quoted !== undefined;
    const isCode = ticked !== undefined || CODE.test(text);
    const kind = isQuoted || isCode ? 'content' : kindOf(text.toLowerCase());
    terms.push({ text, kind, isCode, isQuoted, after });
    if (!ARTICLES.has(text.toLowerCase())) after = text.toLowerCase();
  }
  return terms;
}

export const isFiller = ({ kind }: Term): boolean => kind !== 'content';
