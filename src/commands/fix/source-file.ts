import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { decode, encodingOf } from '../../formats/yaml/decode';
import { writtenScalars, type WrittenScalar } from '../../formats/yaml/written-scalars';
import { readRecord } from '../../sources/folder-record';

/** Other text for some columns of one line. */
export interface Splice {
  readonly line: number;
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

const GENERATED_HEADER =
  /^(?:(?:#.*|---|)\n)*?#.*(?:generated (?:by|file|from|with)|(?:auto-?|@)generated|do not edit)/i;
const HELM_OUTPUT = /^# Source: \S+\/templates\//m;

/** A file that may be edited. Lines and columns are those of the decoded text; all other bytes stay as they are. */
export class SourceFile {
  readonly bytes: Buffer;
  readonly text: string;
  readonly encoding: string;
  /** With their own ends and byte-order marks. */
  readonly lines: readonly string[];
  private parsed?: readonly WrittenScalar[];

  /** `path` is the real one, so that a link is written through. */
  constructor(readonly path: string) {
    this.bytes = readFileSync(path);
    this.text = decode(this.bytes);
    this.encoding = encodingOf(this.bytes);
    const written = new TextDecoder(this.encoding, { ignoreBOM: true }).decode(this.bytes);
    this.lines = written.match(/[^\r\n]*(?:\r\r?\n|\r|\n)|[^\r\n]+/g) ?? [];
  }

  get scalars(): readonly WrittenScalar[] {
    return (this.parsed ??= writtenScalars(this.text));
  }

  /** Why it must not be written, if so. */
  obstacle(): string | undefined {
    const { path, text } = this;
    if (path.endsWith('.k8s.yaml') || isRecorded(path) || GENERATED_HEADER.test(text) || HELM_OUTPUT.test(text))
      return 'The file is generated. Mend what it is made from.';
    if (/^sops:|"sops": *\{/m.test(text)) return 'SOPS has signed the file. Edit it with sops.';
    if (!this.bytesWith([]).equals(this.bytes)) return 'The file has bytes that are not text. Save it as UTF-8.';
    if (statSync(path).nlink > 1) return 'The file has a hard link, which would keep the old text.';
    return [path, dirname(path)].every(isWritable) ? undefined : 'The file or its folder is read-only.';
  }

  /** One entry for each of `lines`. Of splices that overlap, one is made. */
  linesWith(splices: readonly Splice[]): string[] {
    const lines = [...this.lines];
    let last: Splice | undefined;
    for (const splice of splices.toSorted((a, b) => b.line - a.line || b.start - a.start)) {
      const { line, start, end, text } = splice;
      if (last?.line === line && (end > last.start || start === last.start)) continue;
      const old = lines[line - 1] ?? '';
      const marks = old.search(/[^\uFEFF]|$/);
      const lineEnd = /[\r\n]+$/.exec(this.lines[line - 1] ?? '') ?? /[\r\n]+$/.exec(this.lines[0] ?? '');
      lines[line - 1] =
        old.slice(0, marks + start) + text.replaceAll('\n', lineEnd?.[0] ?? '\n') + old.slice(marks + end);
      last = splice;
    }
    return lines;
  }

  bytesWith(splices: readonly Splice[]): Buffer {
    const bytes = Buffer.from(this.linesWith(splices).join(''), this.encoding === 'utf-8' ? 'utf8' : 'utf16le');
    return this.encoding === 'utf-16be' ? bytes.swap16() : bytes;
  }
}

function isRecorded(path: string, folder = dirname(path)): boolean {
  if (readRecord(folder)?.files.some((name) => join(folder, name) === path)) return true;
  return dirname(folder) !== folder && isRecorded(path, dirname(folder));
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return (statSync(path).mode & 0o222) !== 0; // Root has access whatever the mode.
  } catch {
    return false;
  }
}
