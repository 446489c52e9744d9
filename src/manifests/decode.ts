import { readFileSync, statSync } from 'node:fs';
import { fileError, InputError } from '../input-error';

const MAX_FILE_BYTES = 256 * 2 ** 20;

export function readText(path: string): string {
  try {
    refuseOversize(statSync(path).size, path);
    return decode(readFileSync(path), path);
  } catch (error) {
    throw fileError('read', path, error);
  }
}

export function refuseOversize(bytes: number, file: string): void {
  if (bytes > MAX_FILE_BYTES) {
    throw new InputError(`${file}: larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB for one file. Split it.`);
  }
}

/** Text with `\n` line ends, from UTF-8, UTF-16 (PowerShell's default) or, failing those, Windows-1252. */
export function decode(bytes: Uint8Array, file: string): string {
  const text = decodeAs(encodingOf(bytes), bytes) ?? new TextDecoder('windows-1252').decode(bytes);
  if (text.includes('\0')) throw new InputError(`${file}: not text in UTF-8 or UTF-16. Save it as UTF-8.`);
  // Files joined with `cat` keep their byte-order marks, each at the start of a line.
  const unmarked = text.includes('\uFEFF') ? text.replace(/^\uFEFF+/gm, '') : text;
  return unmarked.includes('\r') ? unmarked.replace(/\r\r?\n|\r/g, '\n') : unmarked;
}

function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

function decodeAs(encoding: string, bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
