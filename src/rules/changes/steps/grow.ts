import { nameOf, type KubeObject } from '../../../kubernetes/object';
import { StorageClass } from '../../../kubernetes/storage-kinds';
import type { Step, Transition } from '../../../model/rules/change-rule';
import { quoted } from '../../../text/phrases';
import { shellWord } from '../../../text/shell';
import { kubectlIn, patchFlags } from './kubectl';

/** What must come before claims of this class grow. Undefined if they are not known to be able to. */
export function expansionSteps(className: string | undefined, { before, after }: Transition): Step[] | undefined {
  if (className === '') return undefined;
  const [was, is] = [before, after].map((side) => side.get(StorageClass, className ?? ''));
  const storageClass = is ?? was;
  // The API server judges a class that the input lacks, when the first claim is patched.
  if (!storageClass) return [];
  const { expansion = storageClass.allowVolumeExpansion } = (is ? after : before).capabilitiesOf(storageClass);
  if (!expansion) return undefined;
  if ((was ?? is)?.allowVolumeExpansion) return [];
  const name = nameOf(storageClass);
  return [
    {
      text: `Allow expansion on the class ${quoted(name)}${is?.allowVolumeExpansion ? '' : ', and in its manifest too'}.`,
      commands: [`kubectl patch storageclass ${shellWord(name)} ${patchFlags({ allowVolumeExpansion: true })}`],
    },
  ];
}

export function patchClaimCommands(owner: KubeObject, names: readonly string[], spec: object): string[] {
  return names.map((name) => `${kubectlIn(owner)} patch pvc ${shellWord(name)} ${patchFlags({ spec })}`);
}
