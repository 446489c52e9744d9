import { valueAt, type KubeObject } from '../../kubernetes/object';
import { alreadySetFix } from '../objects/stray-key';

/** Whether this parameter is a `reclaimPolicy: Retain` that Kubernetes never sees, on a class that therefore deletes. */
export function isMisplacedRetain(storageClass: KubeObject, key: string): boolean {
  return (
    storageClass.kind === 'StorageClass' &&
    storageClass.reclaimPolicy !== 'Retain' &&
    `${key} ${String(valueAt(storageClass, ['parameters', key]))}`.toLowerCase() === 'reclaimpolicy retain'
  );
}

/** The fix for a field of the class that stands under its parameters. */
export function topLevelFix(storageClass: KubeObject, key: string): string {
  return storageClass[key] === undefined
    ? 'move it out of parameters, to the top level.'
    : alreadySetFix(`the top-level ${key}`);
}
