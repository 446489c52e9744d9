import { isPlaceholder } from './placeholder';

const SECRET_KEY =
  /(password|passwd|passphrase|(secret|private|access|api|user|account)[-_.]?key|(initiator|client)[-_.]?secret|token)$/i;

/** Whether a key of this name holds a secret itself, as opposed to naming a Secret. */
export function isSecretKey(key: string): boolean {
  return SECRET_KEY.test(key.trim());
}

const SECRET_IN_TEXT =
  /((?:^|[\s,;?&])(?:pass|password2?|passwd|secret|token)=)[^\s,;&"]+|(:\/\/[^\s/:@]*:)[^\s/]+(?=@)/gi;

/** Hides a password inside a mount option (`password=…`) or a URL. */
export function redact(text: string): string {
  return text.replace(SECRET_IN_TEXT, '$1$2(hidden)');
}

/** Whether a value, under this key if it has one, is or contains a secret itself. */
export function holdsSecret(value: string, key = ''): boolean {
  // Not a switch such as storeAccountKey: "false", a variable, or a value that SOPS has encrypted.
  const isLiteral = !/^(?:true|false|ENC\[.*)?$/is.test(value) && !isPlaceholder(value);
  return isLiteral && (isSecretKey(key) || redact(value) !== value);
}
