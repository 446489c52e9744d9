import { ApiObject } from 'cdk8s';
import type { Construct } from 'constructs';
import { PropsError } from '../src/formats/props/validate';
import { valueAt, type KubeObject, type Manifest } from '../src/kubernetes/object';
import { StorageClass } from '../src/kubernetes/storage-kinds';
import { conform } from '../src/model/cluster/conform';
import type { RenderedTier } from '../src/model/tiers/render-tier';

type Manifests = ReadonlyMap<ApiObject, Manifest>;

/** The tier with its class as the user's patches left it, so that what is derived from the tier follows them. */
export function asPatched(tier: RenderedTier, construct: Construct, manifests: Manifests): RenderedTier {
  const object = objectOf(construct, manifests);
  // The rules report a malformed class.
  if (!object || conform(object, StorageClass).object !== object) return tier;
  const storageClass = object as StorageClass;
  return storageClass.provisioner === tier.storageClass.provisioner
    ? { ...tier, storageClass }
    : { ...tier, storageClass, driverName: storageClass.provisioner, csi: undefined };
}

/** Claims, quotas and pools already hold the name, and no rule could tell that they meant this object. */
export function refuseRenaming(construct: Construct, manifests: Manifests): void {
  const object = objectOf(construct, manifests);
  if (!object) return;
  const { name } = ApiObject.of(construct);
  if (valueAt(object, ['metadata', 'name']) === name) return;
  const message = `a patch renames its ${object.kind}, while other objects still refer to "${name}". Remove the patch, and give the name as the construct's id`;
  throw new PropsError(construct.node.path, message);
}

function objectOf({ node: { defaultChild } }: Construct, manifests: Manifests): KubeObject | undefined {
  return defaultChild && manifests.get(ApiObject.of(defaultChild))?.object;
}
