// The one place that decides what is secret. A reference to a secret (a Secret's name, a KMS key's id, an ARN) is not.

import { memoize } from './memoize';

const HIDDEN = '(hidden)';

// These match the end of a key, as `wordsOf` spells it.
const SECRET_KEY = new RegExp(
  `(?:${[
    'pass ?(?:word|wd|phrase)(?: ?\\d| in| out)?',
    '\\b(?:pass|pwd|psk|authorization)',
    'token',
    '(?:secret|private|access|api|user|account|admin|auth|shared|sas|licen[cs]e) ?key',
    '(?:chap|initiator|client|key|shared|\\bak|\\bapi|\\bapp|\\baccess) ?secret(?: in| out)?',
    'shared ?access ?signature',
  ].join('|')})$`,
);
/** Drivers use such a key for the key itself, or for its id in a key service. */
const CIPHER_KEY = /(?:crypt(?:ion|o)?|cipher|luks|master|customer|\bsse c) ?key$/;
/** Drivers use such a key for the secret itself, or for the name of a Secret or a file. */
const SECRET_OR_NAME = /(?:secret|credentials?)$/;

const SWITCH = /^(?:true|false|yes|no|on|off|none|enabled|disabled)?$/i;
/** Filled in or decrypted later. A variable's default, as in `${A:=b}`, is a value like any other. */
const UNFILLED = /^(?:\$\{[^}:=]+(?::?[-=])?\}|\$\(\w+\)|\{\{[^{}]*\}\})+$|^ENC\[/;
const KEY_SERVICE_ID =
  /^(?:arn:[\w-]+:|crn:v1:|ocid1\.|acs:kms:|projects\/[^/]+\/(?:locations|secrets)\/|https:\/\/[^/@]+\/(?:keys|secrets)\/)/;
const KEY_ID = /^(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|alias\/[\w/-]+|mrk-[\da-f]{32})$/i;
const NAME_OR_PATH = /^(?:[a-z\d./,-]|\$\{[^}]+\})+$|^(?:\/[\w.-]+)+$/;

function wordsOf(key: string): string {
  // An annotation that waives a rule ends in the rule's name.
  if (key.startsWith('waive.')) return '';
  return key
    .replace(/([a-z\d])(?=[A-Z])/g, '$1 ')
    .replace(/[^a-z\d]+/gi, ' ')
    .trim()
    .toLowerCase();
}

const secrecyOf = memoize((key: string): 'secret' | 'key or id' | 'secret or name' | undefined => {
  const words = wordsOf(key);
  if (SECRET_KEY.test(words)) return 'secret';
  if (CIPHER_KEY.test(words)) return 'key or id';
  return SECRET_OR_NAME.test(words) ? 'secret or name' : undefined;
});

/** Whether a key of this name holds a secret itself, as opposed to naming a Secret. `holdsSecret` also weighs the value. */
export function isSecretKey(key: string): boolean {
  const secrecy = secrecyOf(key);
  return secrecy === 'secret' || secrecy === 'key or id';
}

/** Whether a value, under this key if it has one, is or contains a secret itself. */
export function holdsSecret(value: string, key = ''): boolean {
  return isSecretUnder(key, value) || redact(value) !== value;
}

function isLiteral(value: string): boolean {
  return !SWITCH.test(value) && !UNFILLED.test(value) && !value.startsWith(HIDDEN);
}

function isSecretUnder(key: string, value: string): boolean {
  const secrecy = secrecyOf(key);
  if (!secrecy || !isLiteral(value) || KEY_SERVICE_ID.test(value)) return false;
  return secrecy === 'secret' || !(secrecy === 'key or id' ? KEY_ID : NAME_OR_PATH).test(value);
}

type Path = (string | number)[];

/** Where the secrets lie in a tree of plain data. With `byKey: false`, only those that a value shows by itself. */
export function secretsIn(root: unknown, { byKey = true } = {}): Path[] {
  const found: Path[] = [];
  const at: Path = [];
  const visit = (value: unknown, keyCounts: boolean): void => {
    if (typeof value === 'string' || typeof value === 'number') {
      const key = keyCounts ? at.findLast((step) => typeof step === 'string') : undefined;
      if (holdsSecret(String(value), key)) found.push([...at]);
    }
    if (!isData(value)) return;
    for (const key of Object.keys(value)) {
      at.push(Array.isArray(value) ? Number(key) : key);
      // Selectors match labels, whatever they are called.
      visit(value[key], keyCounts && key !== 'labels');
      at.pop();
    }
  };
  visit(root, byKey);
  return found;
}

// Props may also hold a construct, which leads back to the whole app, or a driver.
function isData(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const parent: unknown = Object.getPrototypeOf(value);
  const isPlain = Array.isArray(value) || parent === null || Object.getPrototypeOf(parent) === null;
  return isPlain && !Object.values(value).some((each) => typeof each === 'function');
}

/** Hides each secret inside a text: in a mount option, a connection string, a flag, a URL, JSON, YAML or a PEM block. */
export function redact(text: string): string {
  if (!/[=@:]|--|\w{40}/.test(text)) return text;
  return hideSettings(hideLogins(hidePrivateKeys(text)));
}

/** For a text about `values`, which may have cut one at its commas or spaces, so that a part no longer shows what it is. */
export function redactAbout(values: unknown, text: string): string {
  const partsOf = (value: string): string[] => value.split(/[\s,;]+/);
  const hiddenParts = [values].flat(2).flatMap((value) => {
    if (typeof value !== 'string') return [];
    const shown = new Set(partsOf(redact(value)));
    return partsOf(value).filter((part) => part.length > 2 && !shown.has(part));
  });
  return hiddenParts.reduce((rest, part) => rest.replaceAll(part, HIDDEN), redact(text));
}

function hidePrivateKeys(text: string): string {
  return text
    .replace(/-----BEGIN [A-Z ]*PRIVATE KEY-----[^"]*?(?:-----END [A-Z ]*-----|(?=")|$)/g, HIDDEN)
    .replace(/[A-Za-z\d+/]{40}(?:[A-Za-z\d+/]|\r?\n)*=*/g, (run) =>
      Buffer.from(run, 'base64').includes('PRIVATE KEY') ? HIDDEN : run,
    );
}

const URL_LOGIN = /(?<=:\/\/)([^\s/:["]{0,256}):(\S{1,1024})@(?=([\w.:-]*))/g;
const OTHER_LOGINS = [
  /(?<=https?:\/\/)[\w-]{20,}(?=@)/g,
  // Without a scheme, only an address or Go's tcp(…) tells a login from an image's tag or a mail address.
  /(?<=(?:^|[\s"'(,=])[\w.-]{1,64}:)(?!\/\/)[^\s"]{1,256}(?=@(?:tcp\(|\d+\.\d+\.\d+\.\d))/g,
  // mount.cifs takes user%password. In a URL's query, % is an escape.
  /(?<=(?<![?&])\buser(?:name)?=[^\s,%"]{1,256}%)(?:[^\s"]|"(?=\w))+/gi,
  /(?<=\b(?:Bearer|Authorization: Basic) )(?=[a-z]*[\dA-Z])[\w.~+/=-]{8,}/g,
];

function hideLogins(text: string): string {
  const inUrls = text.replace(URL_LOGIN, (login, user: string, password: string, host: string) =>
    isLiteral(password) && !isHostAndPath(user, password, host) ? `${user}:${HIDDEN}@` : login,
  );
  return OTHER_LOGINS.reduce(
    (rest, login) => rest.replace(login, (secret) => (isLiteral(secret) ? HIDDEN : secret)),
    inUrls,
  );
}

// A password may hold a slash, so `//a:b/c@d` is a login, unless it reads better as a host, a port and a path with an @.
function isHostAndPath(first: string, second: string, last: string): boolean {
  if (/^\d{1,5}\\?["',]/.test(second) || (first.includes('@') && second.includes('/'))) return true;
  return first !== '' && /^\d{0,5}[/?#]/.test(second) && (first.includes('.') || !last.includes('.'));
}

// Only the key is consumed, since the value of one setting may hold another.
const SETTING =
  /(?<![\w.-])(?:(?<option>[\w.-]+)(?:=| = )|(?<flag>--[\w-]+) (?!-))|"(?<json>[\w./-]+)\\?": *|(?<=^|\\n)[ -]{0,64}(?<yaml>\w[\w./-]*): +(?=["']|[^\s\\]+(?:$|\\n))/gm;
const IN_QUOTES = /(?<=\\").*?(?=\\")|(?<=")(?:[^"\\\n]|\\.)*|(?<=')[^'\n]*/y;
const ONE_WORD = /[^\s"]*/y;
// A password may hold any separator, so it runs to the next setting, or to the end of the line or of the quoted text.
const TO_NEXT_SETTING =
  /(?:\$\{[^}]*\}|\{\{[^{}]*\}\})(?=[\s,;&"]|$)|(?:(?![\s,;&]+[\w.-]+=|[;,]?"(?:[\s.,:;)}]|$)).)*/y;
/** Ceph's mount option, and the signature of a signed URL. */
const SECRET_OPTION = /^(?:secret|sig|x-(?:amz|goog)-signature)$/i;

function hideSettings(text: string): string {
  let shown = '';
  let done = 0;
  for (const { 0: lead, index, groups = {} } of text.matchAll(SETTING)) {
    if (index < done) continue;
    const { option, flag, json, yaml } = groups;
    const key = option ?? flag ?? json ?? yaml ?? '';
    const always = option !== undefined && SECRET_OPTION.test(option);
    if (!always && !isSecretKey(key)) continue;
    const after = index + lead.length;
    const quote = /^(?:\\?"|')(?![\s.,]|$)/.exec(text.slice(after, after + 3))?.[0] ?? '';
    if (json !== undefined && quote === '' && !/\d/.test(text.charAt(after))) continue;
    const extent = quote ? IN_QUOTES : option === undefined ? ONE_WORD : TO_NEXT_SETTING;
    const start = (extent.lastIndex = after + quote.length);
    const value = extent.exec(text)?.[0] ?? '';
    if (!(always ? isLiteral(value) : isSecretUnder(key, value))) continue;
    shown += text.slice(done, start) + HIDDEN;
    done = start + value.length;
  }
  return shown + text.slice(done);
}
