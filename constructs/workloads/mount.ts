import type { Construct, IConstruct } from 'constructs';
import { z } from 'zod';
import { listAt, textAt, valueAt } from '../../src/kubernetes/object';
import { absolutePath, namespaceName, text } from '../../src/formats/props/fields';
import { validated } from '../../src/formats/props/validate';
import { listed } from '../../src/text/phrases';
import { claimMetadataOf, lostAnnotations, type ClaimMetadata } from '../../src/commands/workloads/claim-metadata';
import { placedOn, withMount, type Edit } from '../../src/commands/workloads/pod-edits';
import { nodesFor, type Request } from '../../src/commands/workloads/request';
import { amend, objectOf } from './placement';
import { refuseOtherNamespace, refuser } from './volume-props';

export interface MountOptions {
  /**
   * The containers, or init containers, that get the volume: cdk8s-plus objects, or names.
   * @default the first container of each pod
   */
  readonly containers?: readonly ({ readonly name: string } | string)[];
  /**
   * Whether they may only read it. Not for a raw device.
   * @default false
   */
  readonly readOnly?: boolean;
  /**
   * The folder within the volume to mount. Not for a raw device.
   * @default its root
   */
  readonly subPath?: string;
}

/** A pod's volumes are named as namespaces are. */
export const volumeName = namespaceName;

export const mountPath = z.object({ path: absolutePath });

const mountOptions = z.strictObject({
  containers: z
    .array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]))
    .min(1)
    .optional(),
  readOnly: z.boolean().optional(),
  subPath: text
    .refine((path) => !path.startsWith('/') && !path.split('/').includes('..'), 'must be a relative path without ".."')
    .optional(),
});

/** One volume, as a workload gets it. */
export interface Mountable {
  readonly owner: Construct;
  readonly request: Request;
  readonly volume: string;
  /** Makes the volume known to the workload's pods. */
  readonly declare: Edit;
}

export function mountIn(workload: IConstruct, path: string, options: MountOptions, mountable: Mountable): void {
  const { owner, request, volume, declare } = mountable;
  const { volumeMode } = request;
  validated(mountPath, { path }, owner.node.path);
  const valid = validated(mountOptions, options, owner.node.path);
  if (volumeMode === 'Block' && (valid.readOnly || valid.subPath))
    refuser(owner)([valid.readOnly ? 'readOnly' : 'subPath'], 'is not possible: a raw device is not mounted');
  amend(
    workload,
    declare,
    refusingShadowedVolume(mountable),
    withMount({ ...valid, volume, volumeMode, path }),
    placedOn(nodesFor(request)),
  );
}

/** A StatefulSet replaces a pod's volume with the claim template of that name, so scratch data would land on the claim. */
function refusingShadowedVolume({ owner, volume }: Mountable): Edit {
  return (workload) => {
    const templates = listAt(workload, 'spec', 'volumeClaimTemplates');
    const volumes = listAt(workload, 'spec', 'template', 'spec', 'volumes');
    if (
      templates.some((each) => textAt(each, 'metadata', 'name') === volume) &&
      volumes.some((each) => textAt(each, 'name') === volume && valueAt(each, ['ephemeral']))
    )
      refuser(owner)(
        [],
        `a claim template and an ephemeral volume are both called "${volume}". Give one another "name"`,
      );
    return workload;
  };
}

/** The metadata of the claims that a workload will make from a template, in its own namespace. */
export function templateMetadata(
  owner: Construct,
  request: Request,
  own: ClaimMetadata,
  workload: IConstruct,
  { ephemeral = false } = {},
): ClaimMetadata {
  const { namespace } = objectOf(workload).metadata;
  refuseOtherNamespace(owner, namespace, request.source);
  const metadata = claimMetadataOf(request, { namespace, ephemeral }, own);
  refuseLoss(owner, request, metadata, 'which differs for each claim and so cannot come from a template');
  return metadata;
}

export function refuseLoss(owner: Construct, request: Request, given: ClaimMetadata, why: string): void {
  const lost = lostAnnotations(request, given);
  if (lost.length > 0)
    refuser(owner)(
      [],
      `claims on the tier ${request.tier.name} need ${listed(lost)}, ${why}. Use a Claim, or another tier`,
    );
}
