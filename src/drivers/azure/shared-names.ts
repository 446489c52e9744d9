import type { StorageClass } from '../../kubernetes/storage-kinds';
import { whoShares } from '../../model/parameters/claim-tokens';
import { anyCase } from '../../model/parameters/parameters';
import { DISK_PROVISIONERS } from './names';

interface SharedName {
  readonly key: 'diskName' | 'shareName';
  readonly template: string;
  /** Which claims get the same disk or share, to start a sentence. */
  readonly who: string;
}

/** The parameter that gives several claims of an Azure class one disk or one share, if there is one. */
export function sharedNameOf({ provisioner, parameters }: StorageClass): SharedName | undefined {
  const key = DISK_PROVISIONERS.includes(provisioner) ? 'diskName' : 'shareName';
  const template = anyCase(parameters, key) ?? '';
  const who = whoShares(template);
  return who ? { key, template, who } : undefined;
}
