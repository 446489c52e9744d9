import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../text/input-error';
import { readText } from '../formats/yaml/decode';
import { toJson } from '../formats/json';
import type { Platform } from '../model/platform';
import { waiverProps } from '../model/rules/waivers';
import { tierRecordOf } from '../model/tiers/tier-record';

/** Marks a folder as generated. Hidden and without an extension, so that kubectl, Argo CD and Flux pass over it. */
export const RECORD_FILE = '.cdk8s-storage';

const folderRecord = z.object({
  version: z.literal(1),
  /** What the last synth wrote, and so what the next may replace or remove. */
  files: z.array(z.string().refine(staysInside)),
  /** The snapshot class of each tier that has one. */
  snapshotClasses: z.record(z.string(), z.string()).optional(),
  /** Each retired tier, with the tiers that replace it. */
  retired: z.record(z.string(), z.array(z.string()).readonly()).optional(),
  /** The platform's waivers, so that checking the folder agrees with the synth. */
  waivers: z.array(waiverProps).optional(),
});
export type FolderRecord = z.infer<typeof folderRecord>;

export function staysInside(path: string): boolean {
  return path.split('/').every((part) => /^[^\\:\0]+$/.test(part) && part !== '.' && part !== '..');
}

export function formatRecord(files: string[], platform: Platform | undefined): string {
  const record: FolderRecord = { version: 1, files, ...tierRecordOf(platform), waivers: platform?.props.waivers };
  return toJson(record);
}

/** Undefined for a folder that no synth has written. */
export function readRecord(folder: string): FolderRecord | undefined {
  const path = join(folder, RECORD_FILE);
  return existsSync(path) ? parseRecord(readText(path), path) : undefined;
}

export function parseRecord(text: string, path: string): FolderRecord {
  try {
    return folderRecord.parse(JSON.parse(text));
  } catch {
    throw new InputError(
      `${path}: not a record that this version can read. It is damaged, or from a newer cdk8s-storage. Restore it from Git, or upgrade.`,
    );
  }
}
