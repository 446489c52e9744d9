import { redact } from './secrets';

/** "a", "a and b", "a, b and c". Beyond `most` items the rest are counted, not named. */
export function listed(items: Iterable<string>, word: 'and' | 'or' = 'and', most = Infinity): string {
  const all = [...items];
  const shown = all.length > most ? [...all.slice(0, most), `${all.length - most} more`] : all;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${word} ${shown.at(-1)}`;
}

/** "1 claim", "2 claims". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** A user's value inside a message: quoted, so that stray spaces show, on one line, and without its secrets. */
export function quoted(value: string): string {
  // First, since a value that is cut short may no longer show that it holds a password.
  const safe = redact(value);
  const text = JSON.stringify(safe.length > 120 ? `${safe.slice(0, 117)}...` : safe);
  return text.replace(
    /[\u00A0\u200B-\u200F\u2060\uFEFF]/g,
    (unseen) => `\\u${unseen.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
