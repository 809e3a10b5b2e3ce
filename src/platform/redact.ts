const MASK = '[redacted]';

/** Credentials that their shape gives away. Every repeat is bounded or anchored, so the time is linear. */
const TOKENS = new RegExp(
  [
    String.raw`-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----[\s\S]*?(?:-----END [A-Z ]{0,40}-----|$)`,
    String.raw`\b(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|pypi-|xox[abeprs]-|xapp-|whsec_|[sr]k_(?:live|test)_|sk-|AIza|ya29\.)(?=[\w-]{0,200}[A-Z\d])[\w-]{20,}`,
    String.raw`\b(?:AKIA|ASIA)[A-Z\d]{16}\b`,
    String.raw`\bSG\.[\w-]{16,64}\.[\w-]{16,}`,
    String.raw`(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`,
    String.raw`hooks\.slack\.com/services/[\w/]+`,
  ].join('|'),
  'g',
);
const URL_PASSWORD = /(:\/\/[^\s:/@]{0,200}:)[^\s/]{1,200}(?=@)/g;
const AUTHORIZATION = /\b((?:Bearer|Basic) {1,3})(?=[\w.~+/-]{0,200}[\d=])[\w.~+/=-]{12,}/g;

const SECRET_NAME = '(?:passw(?:or)?d|passphrase|pwd|secret|token|credentials?|(?:api|access|private|secret)[ _-]?key)';
const ASSIGNMENT = new RegExp(
  String.raw`(${SECRET_NAME}["']?(?:[ \t]{0,20}(?::=|=>|[:=])[ \t]{0,20}| is )|--[\w-]{0,30}${SECRET_NAME} )` +
    String.raw`("[^"\n]{1,500}"|'[^'\n]{1,500}'|[^\s"',;=][^\s"',;]{2,})`,
  'gi',
);
/** A name, a member, a call or a placeholder: what stands after `token =` in code. */
const EXPRESSION = /^(?:[$<{[(]|[A-Za-z_.]+(?:[([<]|[)\]}`.:?!]*$))/;
/** `PASSWORD=word` and `password: word` are how settings are written, so there a plain word is a value. */
const SETTING = /^(?:[A-Z_]+=|[Pp]assw(?:or)?d(?:=|: ))$/;
const TYPE_NAME = /^(?:str|string|bytes|Optional|None|null|undefined|true|false)\b/i;

function maskAssignment(whole: string, name: string, value: string): string {
  if (value.includes(MASK)) return whole;
  if (/^["']/.test(value)) return `${name}${value[0]}${MASK}${value[0]}`;
  const plainWord = /^[A-Za-z]+$/.test(value) && !TYPE_NAME.test(value);
  return !EXPRESSION.test(value) || (plainWord && SETTING.test(name)) ? name + MASK : whole;
}

/** Only what its shape gives away, for a title, in which `token: expire sooner` is no assignment. */
export function redactTokens(text: string): string {
  return text.replace(TOKENS, MASK).replace(URL_PASSWORD, `$1${MASK}`);
}

/** Replaces what looks like a password, key or token. For any text that is stored beyond the index, or shared. */
export function redact(text: string): string {
  return redactTokens(text).replace(AUTHORIZATION, `$1${MASK}`).replace(ASSIGNMENT, maskAssignment);
}
