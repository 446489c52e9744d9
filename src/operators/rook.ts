import type { ClaimSource, Count, Operator } from '../model/operator';

const lifecycle = {
  onDelete: 'deleted',
  keptIf: 'the pools that depend on it hold back the deletion',
  edits: { grow: 'applied', shrink: 'ignored', class: 'ignored', other: 'ignored' },
} satisfies Partial<ClaimSource>;

/** Rook takes only the class and the size from a mon's template. */
function mon(at: string, count?: Count): ClaimSource {
  return {
    ...lifecycle,
    role: 'mon',
    at,
    fields: {
      size: ['.spec.resources.requests.storage', '.spec.resources.limits.storage'],
      className: '.spec.storageClassName',
    },
    defaults: { size: '10Gi', accessModes: ['ReadWriteOnce'] },
    count,
    // The other mons hold all that a removed one did.
    onScaleDown: 'migrated',
  };
}

const osd = {
  ...lifecycle,
  template: '.',
  wholeDisk: true,
  // Rook never removes an OSD because it is no longer asked for.
  onRemove: 'kept',
  onScaleDown: 'kept',
  demands: [{ volumeMode: 'Block', otherwise: 'Rook attaches it as a raw device, so the OSD is never prepared.' }],
} satisfies Partial<ClaimSource>;

const DEVICE_SET = 'spec.storage.storageClassDeviceSets.*';

/** OpenShift Data Foundation turns each `replica` of a set into a device set of Rook's. */
function odfDevices(role: string, field: string): ClaimSource {
  const set = 'spec.storageDeviceSets.*';
  const count = { times: [{ path: `${set}.count` }, { path: `${set}.replica` }] };
  return { ...osd, role, at: `${set}.${field}`, count, key: `{${set}.name}` };
}

export const rook: Operator = {
  title: 'Rook',
  source:
    'rook/rook pkg/operator/ceph/cluster/osd/deviceSet.go, pkg/operator/ceph/cluster/mon; red-hat-storage/ocs-operator storagecluster/cephcluster.go',
  kinds: [
    {
      group: 'ceph.rook.io',
      kind: 'CephCluster',
      claims: [
        mon('spec.mon.volumeClaimTemplate', { path: 'spec.mon.count', default: 3 }),
        { ...mon('spec.mon.zones.*.volumeClaimTemplate'), key: '{spec.mon.zones.*.name}' },
        {
          ...mon('spec.mon.stretchCluster.zones.*.volumeClaimTemplate'),
          key: '{spec.mon.stretchCluster.zones.*.name}',
        },
        {
          ...osd,
          role: 'OSD',
          at: `${DEVICE_SET}.volumeClaimTemplates.*`,
          count: { path: `${DEVICE_SET}.count` },
          key: `{${DEVICE_SET}.name}-{.metadata.name|'data'}`,
        },
      ],
    },
    {
      group: 'ocs.openshift.io',
      kind: 'StorageCluster',
      claims: [
        mon('spec.monPVCTemplate', 3),
        odfDevices('OSD', 'dataPVCTemplate'),
        odfDevices('OSD metadata', 'metadataPVCTemplate'),
        odfDevices('OSD WAL', 'walPVCTemplate'),
      ],
    },
  ],
};
