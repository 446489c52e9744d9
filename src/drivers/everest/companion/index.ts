import type { Cluster } from '../../../model/cluster/cluster';
import { GiB, parseQuantity } from '../../../kubernetes/quantity';
import { StorageClass } from '../../../kubernetes/storage-kinds';
import { nameOf } from '../../../kubernetes/object';
import { toJson } from '../../../formats/json';
import type { Companion } from '../../../model/companion';
import { block, code, paragraphs, table } from '../../../text/markdown';
import { byText } from '../../../text/order';
import { counted } from '../../../text/phrases';
import { isBelow } from '../../../text/version';
import { everestSection, type EverestAddonProps } from '../section';
import { claimAnnotationsOf } from '../claim-annotations';
import { flavorOf, loadOf } from '../addon/sizing';
import { terraformModule } from './terraform';
import { apiBody, CLUSTER_ID_PLACEHOLDER, figuresOf, RESERVED_DISKS, USUAL_DISK_LIMIT } from '../addon/values';

export function everestCompanion(cluster: Cluster): Companion | undefined {
  const addon = everestSection.in(cluster);
  const claims = claimNeeds(cluster);
  if (!addon) return claims ? { files: {}, readme: paragraphs('## Everest', claims) } : undefined;
  return {
    files: { 'everest/addon.json': toJson(apiBody(addon)), 'everest/addon.tf': terraformModule(addon) },
    readme: paragraphs('## Everest', claims, sizes(addon), diskSlots(addon), localPools(addon), hookUp(addon)),
  };
}

function claimNeeds(cluster: Cluster): string | undefined {
  const rows = cluster
    .all(StorageClass)
    .toSorted((a, b) => byText(nameOf(a), nameOf(b)))
    .flatMap((each) => Object.entries(claimAnnotationsOf(each)).map((entry) => [nameOf(each), ...entry].map(code)));
  if (rows.length === 0) return undefined;
  return paragraphs(
    `Everest reads these settings from claims, not from classes. Each claim needs the annotations of its tier; ${code('cdk8s-storage/workloads')} adds them.`,
    table(['Tier', 'Annotation', 'Value'], rows),
  );
}

function sizes(addon: EverestAddonProps): string {
  const { nodes, pvcs } = loadOf(addon);
  const { replicas, resources } = flavorOf(addon);
  const pods = [String(replicas), 'one per node'];
  return paragraphs(
    `The add-on ${addon.version} is sized for up to ${counted(nodes, 'node')} and ${counted(pvcs, 'claim')}. Requests equal limits.`,
    table(
      ['Component', 'Pods', 'CPU', 'Memory'],
      resources.map((each, index) => [code(each.name), pods[index] ?? '', each.limitsCpu, each.limitsMem]),
    ),
  );
}

function diskSlots(addon: EverestAddonProps): string | undefined {
  if (isBelow(addon.version, RESERVED_DISKS.since)) return undefined;
  const { nodeDiskLimit = USUAL_DISK_LIMIT } = addon;
  const { reservedDisks } = figuresOf(addon);
  const left = counted(Math.max(0, nodeDiskLimit - reservedDisks), 'EVS slot');
  return `A node that can attach ${counted(nodeDiskLimit, 'disk')} reserves ${reservedDisks}, which leaves **${left}** for pods.`;
}

function localPools(addon: EverestAddonProps): string {
  const { overSubscription } = figuresOf(addon);
  const real = (parseQuantity(addon.localPoolSize ?? '100Gi') ?? 0) / GiB;
  const inGiB = (size: number): string => `${Number(size.toFixed(1))} GiB`;
  return `Local pools are overcommitted by ${overSubscription}%: a pool of ${inGiB(real)} hands out up to **${inGiB((real * (100 + overSubscription)) / 100)}**.`;
}

function hookUp({ clusterId }: EverestAddonProps): string {
  return paragraphs(
    `With Terraform, ${code('everest/')} is a module that merges these values over the template's defaults. CCE installs the add-on with the cluster, so import it before the first apply:`,
    block('hcl', 'module "everest" {\n  source     = "<path to>/everest"\n  cluster_id = "<cluster-id>"\n}'),
    block('sh', "terraform import module.everest.huaweicloud_cce_addon.everest '<cluster-id>/<addon-id>'"),
    [
      `With the CCE API, ${code('everest/addon.json')} is the body of ${code('POST /api/v3/addons')}.`,
      clusterId === undefined && `Replace ${code(CLUSTER_ID_PLACEHOLDER)} in it.`,
      `Its ${code('basic')} is empty, since the endpoints and images there depend on the region: copy it from the add-on template.`,
    ]
      .filter(Boolean)
      .join(' '),
    `To update the add-on, send it to ${code('PUT /api/v3/addons/<addon-id>')} with the annotation ${code('addon.upgrade/type: upgrade')} in place of ${code('addon.install/type')}. **An update resets every omitted value to the template's default**, so first merge the file over the values that the add-on has now.`,
  );
}
