import {
  CLASS_SECRET_ROLES,
  CSI_PREFIX,
  secretFor,
  SNAPSHOT_SECRET_ROLES,
  type SecretRole,
} from '../../../kubernetes/csi-parameters';
import { isDnsLabel } from '../../../kubernetes/names';
import type { FieldPath } from '../../../kubernetes/object';
import { Secret } from '../../../kubernetes/secret-kind';
import { StorageClass } from '../../../kubernetes/storage-kinds';
import type { Cluster } from '../../../model/cluster/cluster';
import type { Rule } from '../../../model/rules/rule';
import {
  requiredSecretsRule,
  secretNeeds,
  WITHOUT_SECRET,
  type AnyClass,
  type RequiredSecrets,
  type SecretNeeds,
} from '../../../rules/classes/required-secrets';
import { groupBy } from '../../../text/order';
import { listed, quoted } from '../../../text/phrases';
import { cephClustersByNamespace, rookNamespaces } from '../classes';
import { isRookSecret, rookSecrets, serves, VOLUME_SERVICES, type VolumeService } from '../names';

const SOURCE = 'rook/rook pkg/operator/ceph/csi/secrets.go';

function secretsOf(service: VolumeService): RequiredSecrets {
  const roles = ['provisioner', 'node-stage', 'controller-expand', 'snapshotter', 'group-snapshotter'] as const;
  const fix = (role: SecretRole): string =>
    `add ${CSI_PREFIX}${role}-secret-name (Rook's is ${usualSecret(service, role)}), and ${CSI_PREFIX}${role}-secret-namespace with the CephCluster's namespace.`;
  return {
    serves: (name) => serves(service, name),
    roles: Object.fromEntries(roles.map((role) => [role, { fix: fix(role) }])),
  };
}

function secretUsers(cluster: Cluster): (SecretNeeds & { service: VolumeService })[] {
  return VOLUME_SERVICES.flatMap((service) =>
    secretNeeds(secretsOf(service), cluster).map((each) => ({ service, ...each })),
  );
}

interface Use {
  readonly role: SecretRole;
  readonly name: string;
  readonly namespace: string;
}

/** Where a class names one of the Secrets that Rook makes. Templates and the user's own Secrets are not judged. */
function rookSecretsIn(object: AnyClass): Use[] {
  const roles: readonly SecretRole[] = object.kind === StorageClass.name ? CLASS_SECRET_ROLES : SNAPSHOT_SECRET_ROLES;
  return roles.flatMap((role) => {
    const { name = '', namespace = '' } = secretFor(object.parameters, role) ?? {};
    return isRookSecret(name) && isDnsLabel(namespace) ? [{ role, name, namespace }] : [];
  });
}

function fieldOf(role: SecretRole, part: 'name' | 'namespace'): FieldPath {
  return ['parameters', `${CSI_PREFIX}${role}-secret-${part}`];
}

function usualSecret(service: VolumeService, role: SecretRole): string {
  return rookSecrets(service)[role.startsWith('node-') ? 'node' : 'provisioner'];
}

const missingSecret = requiredSecretsRule(
  {
    id: 'ceph/missing-secret',
    severity: 'error',
    symptom: 'Claims stay Pending, pods cannot mount them, volumes do not grow (a warning), or snapshots fail.',
    cause: 'Ceph-CSI logs in to Ceph with a Secret for each step, and the class names none for one of them.',
    fix: "Add the role's secret-name and secret-namespace parameters.",
    source: 'ceph/ceph-csi internal/rbd and internal/cephfs, controllerserver.go and nodeserver.go',
  },
  ...VOLUME_SERVICES.map(secretsOf),
);

/** Where Rook puts this class's Secrets, if the input settles that. */
function expectedNamespaces(clusterID: string, cluster: Cluster): string[] {
  if (clusterID && cluster.memo(rookNamespaces).has(clusterID)) return [clusterID];
  const clusters = cluster.memo(cephClustersByNamespace);
  return cluster.complete && !clusters.has('') ? [...clusters.keys()] : [];
}

const secretNamespace: Rule = {
  id: 'ceph/secret-namespace',
  severity: 'error',
  symptom: 'Claims stay Pending or pods cannot mount them, with an event that a rook-csi Secret was not found.',
  cause: "Rook makes its CSI Secrets in the CephCluster's namespace. The class looks in another, often the operator's.",
  fix: "Set every secret-namespace parameter to the CephCluster's namespace.",
  source: SOURCE,
  check(cluster, report) {
    for (const { object, needs } of cluster.memo(secretUsers)) {
      const { clusterID = '' } = object.parameters ?? {};
      const expected = expectedNamespaces(clusterID, cluster);
      // A Secret that is in the input is a copy that someone keeps there.
      const strays = rookSecretsIn(object).filter(
        ({ name, namespace }) => !expected.includes(namespace) && !cluster.has(Secret, name, namespace),
      );
      for (const [namespace, uses] of groupBy(strays, (use) => use.namespace)) {
        if (expected.length === 0) {
          if (namespace !== clusterID && !cluster.memo(rookNamespaces).has(namespace))
            report.unchecked(object, `Nothing shows that the CephCluster, and so its Secrets, are in ${namespace}.`);
          continue;
        }
        const roles = uses.map(({ role }) => role);
        const need = needs.find(({ role }) => roles.includes(role))?.role;
        report.problem({
          object,
          field: fieldOf(need ?? roles[0] ?? 'provisioner', 'namespace'),
          severity: need ? WITHOUT_SECRET[need].severity : 'warning',
          message: `The class looks for Rook's Secrets in ${quoted(namespace)}, but those of its Ceph cluster are in ${listed(expected.map(quoted), 'or')}. ${need ? WITHOUT_SECRET[need].consequence : 'The steps that need them fail.'}`,
          fix: `set the secret-namespace of ${listed(roles)} to ${listed(expected.map(quoted), 'or')}.`,
        });
      }
    }
  },
};

const wrongSecret: Rule = {
  id: 'ceph/wrong-secret',
  severity: 'warning',
  symptom: 'Provisioning, mounting or snapshots fail with "permission denied" or a missing key.',
  cause: "The class uses the other driver's Secret, or the nodes' Secret for a step of the controller.",
  fix: 'Use rook-csi-<driver>-node for the node roles, and rook-csi-<driver>-provisioner for the others.',
  source: SOURCE,
  check(cluster, report) {
    for (const user of cluster.memo(secretUsers)) {
      for (const { role, name } of rookSecretsIn(user.object)) {
        const usual = usualSecret(user.service, role);
        if (name === usual || name === rookSecrets(user.service).provisioner) continue;
        report.problem({
          object: user.object,
          field: fieldOf(role, 'name'),
          message: `The ${role} Secret is ${name}, whose Ceph user is made for another job and may lack the rights for this one.`,
          fix: `use ${usual}.`,
        });
      }
    }
  },
};

export const secretRules = [missingSecret, secretNamespace, wrongSecret];
