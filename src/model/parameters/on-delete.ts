import type { StorageClass } from '../../kubernetes/storage-kinds';
import type { Cluster } from '../cluster/cluster';
import { flagValues } from '../../kubernetes/containers';
import { agreed, containersRunning } from '../cluster/installation';
import { anyCase, oneOfAnyCase, orEmpty } from './parameters';
import { choice } from './value-types';

const POLICIES = ['delete', 'retain', 'archive'] as const;
export type DeletePolicy = (typeof POLICIES)[number];

/** Each completes "The directory is …". */
export const DELETE_OUTCOMES = { delete: 'removed', archive: 'renamed to archived-<directory>', retain: 'kept' };

/** The parameter `onDelete`, which the NFS and SMB drivers read alike. */
export const onDeleteRow = {
  type: choice(POLICIES, orEmpty(oneOfAnyCase(...POLICIES))),
  meaning:
    'What happens to the directory when its volume is deleted. `archive` renames it to `archived-<subDir>`. It must be stated where `subDir` can give two claims one directory.',
  default: 'the driver\'s `--default-ondelete-policy`, which is "delete" unless set',
};

/** What the controller that runs this image does with a claim's directory when the claim is deleted. */
export function deletePolicyUnder(
  image: string,
  { reclaimPolicy, parameters }: StorageClass,
  cluster: Cluster,
): DeletePolicy {
  const onDelete = (anyCase(parameters, 'onDelete') || defaultOnDelete(image, cluster))?.toLowerCase();
  if (reclaimPolicy === 'Retain' || onDelete === 'retain') return 'retain';
  return onDelete === 'archive' ? 'archive' : 'delete';
}

/** The controller's `--default-ondelete-policy`, where the input holds its Deployment. */
export function defaultOnDelete(image: string, cluster: Cluster): string | undefined {
  const byImage = cluster.memo(defaultsByImage);
  if (!byImage.has(image)) {
    const controllers = containersRunning(cluster, image, 'Deployment');
    byImage.set(image, agreed(controllers.map((each) => flagValues(each, '--default-ondelete-policy').at(-1))));
  }
  return byImage.get(image);
}

function defaultsByImage(): Map<string, string | undefined> {
  return new Map();
}
