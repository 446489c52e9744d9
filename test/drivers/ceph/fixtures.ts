import { secretParameters } from '../../../src/kubernetes/csi-parameters';
import { faultsIn, type Objects } from '../../support/judge';
import { storageClass } from '../../support/objects';

export const RBD = 'rook-ceph.rbd.csi.ceph.com';
export const CEPHFS = 'rook-ceph.cephfs.csi.ceph.com';
export const THREE = { replicated: { size: 3 } };
export const CODED = { erasureCoded: { dataChunks: 2, codingChunks: 1 } };

export function rook(kind: string, name: string, spec: object, metadata: object = {}) {
  return { apiVersion: 'ceph.rook.io/v1', kind, metadata: { name, namespace: 'rook-ceph', ...metadata }, spec };
}

export const cephCluster = (spec: object = {}, namespace = 'rook-ceph') =>
  rook('CephCluster', 'ceph', spec, { namespace });
export const pool = (spec: object = THREE, name = 'blocks', metadata?: object) =>
  rook('CephBlockPool', name, spec, metadata);
export const store = (spec: object = {}, name = 's3') =>
  rook('CephObjectStore', name, { metadataPool: THREE, dataPool: THREE, gateway: { port: 80 }, ...spec });
export const filesystem = (spec: object = {}) =>
  rook('CephFilesystem', 'fs', {
    metadataPool: THREE,
    dataPools: [{ name: 'main', ...THREE }],
    metadataServer: { activeCount: 1 },
    preserveFilesystemOnDelete: true,
    ...spec,
  });

export function secrets(driver: string, namespace = 'rook-ceph') {
  return {
    ...secretParameters(['provisioner', 'controller-expand'], { name: `rook-csi-${driver}-provisioner`, namespace }),
    ...secretParameters(['node-stage'], { name: `rook-csi-${driver}-node`, namespace }),
  };
}

export const rbdClass = (parameters: object = {}, name = 'block') =>
  storageClass(name, RBD, { parameters: { clusterID: 'rook-ceph', pool: 'blocks', ...secrets('rbd'), ...parameters } });
export const fsClass = (parameters: object = {}, name = 'shared') =>
  storageClass(name, CEPHFS, {
    parameters: { clusterID: 'rook-ceph', fsName: 'fs', ...secrets('cephfs'), ...parameters },
  });
export const bucketClass = (parameters: object = { objectStoreName: 's3' }, prefix = 'rook-ceph') =>
  storageClass('buckets', `${prefix}.ceph.rook.io/bucket`, { parameters });

/** The findings of Ceph's own rules, as "severity fault". */
export function cephFaults(input: Objects, complete = false) {
  return faultsIn(input, { complete }).flatMap((each) => /^(\w+) ceph\/(\S+)/.exec(each)?.slice(1).join(' ') ?? []);
}
