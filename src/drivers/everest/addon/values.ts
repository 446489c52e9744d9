import { definedFields } from '../../../kubernetes/object';
import { sortedEntries } from '../../../text/order';
import { isBelow } from '../../../text/version';
import type { EverestAddonProps } from '../section';
import { flavorOf } from './sizing';

export const RESERVED_DISKS = { since: '2.3.11', usual: 6 } as const;
export const USUAL_DISK_LIMIT = 20;
const USUAL_OVER_SUBSCRIPTION = 80;
export const CLUSTER_ID_PLACEHOLDER = '<cluster-id>';

const STOCK_TOLERATIONS = ['node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable'].map((key) => ({
  key,
  operator: 'Exists',
  effect: 'NoExecute',
  tolerationSeconds: 60,
}));

/** The `custom` values that the props state, and no others. The template holds every number as a string. */
export function statedValues(addon: EverestAddonProps): Record<string, unknown> {
  const { zoneSpreading } = addon;
  return sorted({
    cluster_id: addon.clusterId,
    cluster_name: addon.clusterName,
    project_id: addon.projectId,
    default_vpc_id: addon.defaultVpcId,
    multiAZEnabled: zoneSpreading && zoneSpreading === 'required',
    multiAZBalance: zoneSpreading && zoneSpreading === 'balanced',
    node_match_expressions: addon.nodeMatchExpressions,
    tolerations: addon.tolerations && withStock(addon.tolerations),
    annotations: addon.annotations && sorted(addon.annotations),
    number_of_reserved_disks: addon.numberOfReservedDisks?.toString(),
    csi_attacher_worker_threads: addon.csiAttacherWorkerThreads?.toString(),
    csi_attacher_detach_worker_threads: addon.csiAttacherDetachWorkerThreads?.toString(),
    volume_attaching_flow_ctrl: addon.volumeAttachingFlowCtrl?.toString(),
    enable_node_attacher: addon.enableNodeAttacher,
    flow_control: addon.flowControl && sorted(addon.flowControl),
    disable_auto_mount_secret: addon.disableAutoMountSecret,
    enable_aksk_refresh: addon.enableAkskRefresh,
    over_subscription: addon.overSubscription?.toString(),
    enable_local_autoexpander: addon.enableLocalAutoexpander,
    expansion_threshold: addon.expansionThreshold?.toString(),
    expansion_step: addon.expansionStep?.toString(),
    expansion_max_evs_size: addon.expansionMaxEvsSize?.toString(),
    ...addon.custom,
  });
}

/** The two values that figures are worked out from, as they are sent: `custom` overrides a prop. */
export function figuresOf(addon: EverestAddonProps): { reservedDisks: number; overSubscription: number } {
  const stated = statedValues(addon);
  const figure = (key: string, usual: number): number =>
    /^\d+$/.test(String(stated[key])) ? Number(stated[key]) : usual;
  return {
    reservedDisks: figure('number_of_reserved_disks', RESERVED_DISKS.usual),
    overSubscription: figure('over_subscription', USUAL_OVER_SUBSCRIPTION),
  };
}

/** The body of `POST /api/v3/addons`. It spells out the documented defaults, since an update resets what it omits. */
export function apiBody(addon: EverestAddonProps): object {
  const defaults = {
    cluster_id: '',
    cluster_name: '',
    project_id: '',
    default_vpc_id: '',
    multiAZEnabled: false,
    multiAZBalance: false,
    node_match_expressions: [],
    tolerations: STOCK_TOLERATIONS,
    annotations: {},
    number_of_reserved_disks: isBelow(addon.version, RESERVED_DISKS.since) ? undefined : String(RESERVED_DISKS.usual),
    csi_attacher_worker_threads: '60',
    csi_attacher_detach_worker_threads: '60',
    volume_attaching_flow_ctrl: '0',
    enable_node_attacher: false,
    flow_control: {},
    disable_auto_mount_secret: false,
    over_subscription: String(USUAL_OVER_SUBSCRIPTION),
  };
  return {
    kind: 'Addon',
    apiVersion: 'v3',
    metadata: { annotations: { 'addon.install/type': 'install' } },
    spec: {
      clusterID: addon.clusterId ?? CLUSTER_ID_PLACEHOLDER,
      addonTemplateName: 'everest',
      version: addon.version,
      values: {
        basic: {},
        // The only flavor name that the vendor publishes. The resources beside it set the size.
        flavor: { name: 'HA50', ...flavorOf(addon) },
        custom: sorted({ ...defaults, ...statedValues(addon) }),
      },
    },
  };
}

// The list replaces the template's, and without the stock two a controller waits five minutes on a dead node.
function withStock(tolerations: NonNullable<EverestAddonProps['tolerations']>): object[] {
  const replaced = ({ key }: { key: string }): boolean =>
    tolerations.some((each) => each.key === key && (each.effect ?? 'NoExecute') === 'NoExecute');
  return [
    ...STOCK_TOLERATIONS.filter((each) => !replaced(each)),
    ...tolerations.map(({ key, operator, ...rest }) => ({
      key,
      operator: operator ?? (rest.value ? 'Equal' : 'Exists'),
      ...rest,
    })),
  ];
}

function sorted(map: Readonly<Record<string, unknown>>): Record<string, unknown> {
  return Object.fromEntries(sortedEntries(definedFields(map)));
}
