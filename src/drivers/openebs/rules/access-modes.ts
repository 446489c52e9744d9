import { MANY_NODES } from '../../../kubernetes/storage-kinds';
import { claimsOn, subjectOf } from '../../../rules/claims/demand';
import type { Rule } from '../../../model/rules/rule';
import { listed } from '../../../text/phrases';
import { ZFS } from '../names';
import { isShared } from '../parameters';

export const oneNodeOnly: Rule = {
  id: 'openebs/one-node-only',
  severity: 'warning',
  symptom: 'A ReadWriteMany or ReadOnlyMany claim binds, and its second pod never starts.',
  cause: 'ZFS LocalPV does not look at the access mode. Whatever a claim asks for, its volume is on one node.',
  fix: 'Ask for ReadWriteOnce. For several pods on one node, use a class with shared: "yes".',
  source: 'openebs/zfs-localpv pkg/driver/controller.go, pkg/zfs/mount.go',
  check(cluster, report) {
    for (const claim of claimsOn(cluster, ({ provisioner }) => provisioner === ZFS)) {
      const { storageClass, accessModes } = claim;
      // On a shared class, these modes are a common way to say that the pods of one node share the volume.
      if (!claim.dynamic || isShared(storageClass.parameters)) continue;
      const modes = MANY_NODES.filter((mode) => accessModes.includes(mode));
      if (modes.length === 0) continue;
      report.problem({
        object: claim.object,
        field: [...claim.field, 'accessModes'],
        message: `${subjectOf(claim)} asks for ${listed(modes)}. It binds, but only pods on one node can use it${claim.volumeMode === 'Block' ? '' : ', one at a time'}.`,
        fix: 'use ReadWriteOnce, a class with shared: "yes" for the pods of one node, or a class on shared storage.',
      });
    }
  },
};
