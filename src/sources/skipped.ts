import type { KubeObject } from '../kubernetes/object';
import type { Driver } from '../model/driver';
import { InputError } from '../text/input-error';
import type { Repository } from './repository';

/** A file, or one document of it, that was set aside and not judged. */
export interface Skipped {
  readonly file: string;
  readonly line?: number;
  /** What is wrong and what to do, in sentences that quote nothing from the file. */
  readonly reason: string;
  readonly mayHoldStorage: boolean;
  /** A verdict that leaves it out would be worthless. */
  readonly failsRun?: boolean;
  /** Set where the text is no YAML, and no template either. */
  readonly unreadable?: boolean;
  /** What it stands for, so that `diff` can tell whether that changed. It may be secret, and is never shown. */
  readonly subject?: string;
  /** The id of its deployment, for what comes to light only once that is rendered. */
  readonly deployment?: string;
  /** The Flux or Argo CD object that could not be followed, and then those that give it inputs. */
  readonly objects?: readonly KubeObject[];
  /** The folders in or below which that may deploy something. */
  readonly mayDeploy?: readonly string[];
}

export function failsRun(skipped: Skipped): boolean {
  return skipped.failsRun === true;
}

/** A file that does not parse stops the sync of whatever deploys it, storage or not. */
export function deployed(skipped: Skipped): Skipped {
  return skipped.unreadable ? { ...skipped, failsRun: true } : skipped;
}

export const EXCLUDED = { reason: 'excluded.', mayHoldStorage: false } as const;

/** By SOPS or git-crypt. */
export function isEncrypted(text: string): boolean {
  return text.startsWith('\0GITCRYPT') || (text.includes('ENC[') && /^\s*"?(?:sops"?:|kind"?: "?ENC\[)/m.test(text));
}

export function encryptedFile(repository: Repository, file: string): Skipped {
  const text = repository.text(file);
  const reason = 'encrypted, so it is not read.';
  return {
    file: repository.tree.label(file),
    reason,
    mayHoldStorage: mayHoldStorage(text, repository.drivers),
    subject: text,
  };
}

/** Each place and reason once, though many deployments share a file. */
export function distinct(skipped: readonly Skipped[]): Skipped[] {
  const gravestLast = skipped.toSorted((a, b) => Number(failsRun(a)) - Number(failsRun(b)));
  return [...new Map([...skipped, ...gravestLast].map((each) => [`${placeOf(each)} ${each.reason}`, each])).values()];
}

export function placeOf({ file, line }: Pick<Skipped, 'file' | 'line'>): string {
  return line === undefined ? file : `${file}:${line}`;
}

export function refuseLostStorage(skipped: readonly Skipped[]): void {
  const lost = skipped.filter(failsRun).map((each) => `${placeOf(each)}: ${each.reason}`);
  if (lost.length > 0) throw new InputError(lost.join('\n'));
}

const key = (names: string): string => `\\b(?:${names})["']?\\s*:\\s*["']?`;

const MANIFEST = new RegExp(key('api_?Version|kind|metadata'), 'i');
const BACKEND_FILE = /storageDriverName/i;
const STORAGE = new RegExp(
  [
    `${key('kind')}(?:Storage|PersistentVolume|Volume(?:Group)?Snapshot|VolumeAttributes|CSIDriver)`,
    `${key('api_?Version')}[\\w.]*storage\\.k8s\\.io`,
    key('claimName|volumeClaimTemplates?|storageClassName|accessModes|provisioner'),
    'requests\\.storage|storageclass\\.storage\\.k8s\\.io/|ignored-provisioners',
  ].join('|'),
  'i',
);
const API_GROUP = new RegExp(`${key('apiVersion')}([\\w.-]+)/`, 'gi');

/** Whether text that gave no object has the marks of one that the rules would read. */
export function mayHoldStorage(text: string, drivers: readonly Driver[]): boolean {
  // Without its byte-order mark, UTF-16 reads as letters with a NUL between them.
  const letters = text.replaceAll('\0', '');
  if (BACKEND_FILE.test(letters)) return true;
  if (!MANIFEST.test(letters)) return false;
  const groups = [...letters.matchAll(API_GROUP)].map(([, group = '']) => group);
  return (
    STORAGE.test(letters) || drivers.some(({ dataKinds = {} }) => groups.some((each) => Object.hasOwn(dataKinds, each)))
  );
}
