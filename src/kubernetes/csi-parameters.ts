import { memoize } from '../text/memoize';
import type { StringMap } from './object';
import type { StorageClass } from './storage-kinds';

/** The prefix that the CSI sidecars keep for themselves. */
export const CSI_PREFIX = 'csi.storage.k8s.io/';
export const FS_TYPE = `${CSI_PREFIX}fstype`;
export const CSI_DRIVER_NAME = `${CSI_PREFIX}csi-driver-name`;

export const CLASS_SECRET_ROLES = [
  'provisioner',
  'controller-publish',
  'node-stage',
  'node-publish',
  'controller-expand',
  'node-expand',
  'controller-modify',
] as const;
export const SNAPSHOT_SECRET_ROLES = [
  'snapshotter',
  'snapshotter-list',
  'group-snapshotter',
  'group-snapshotter-get',
] as const;
export type SecretRole = (typeof CLASS_SECRET_ROLES)[number] | (typeof SNAPSHOT_SECRET_ROLES)[number];

export interface SecretRef {
  readonly name: string;
  readonly namespace: string;
}

/** The pair of parameters that points each role at one Secret. */
export function secretParameters(roles: readonly SecretRole[], secret: SecretRef | undefined): StringMap {
  if (!secret) return {};
  return Object.fromEntries(
    roles.flatMap((role) => [
      [`${CSI_PREFIX}${role}-secret-name`, secret.name],
      [`${CSI_PREFIX}${role}-secret-namespace`, secret.namespace],
    ]),
  );
}

const OLD_SPELLINGS: Partial<Record<SecretRole, string>> = {
  provisioner: 'csiProvisionerSecret',
  'controller-publish': 'csiControllerPublishSecret',
  'node-stage': 'csiNodeStageSecret',
  'node-publish': 'csiNodePublishSecret',
};

/** The keys from before the reserved prefix, which external-provisioner still honours. */
export const OLD_SECRET_KEYS: ReadonlySet<string> = new Set(
  Object.values(OLD_SPELLINGS).flatMap((stem) => [`${stem}Name`, `${stem}Namespace`]),
);

/** The Secret that the sidecar uses for a role: its own pair, the old spelling, or the class-wide fallback. */
export function secretFor(parameters: StringMap | undefined, role: SecretRole): Partial<SecretRef> | undefined {
  for (const [nameKey, namespaceKey] of keyPairsOf(role)) {
    const [name, namespace] = [parameters?.[nameKey], parameters?.[namespaceKey]];
    if (name !== undefined || namespace !== undefined) return { name, namespace };
  }
  return undefined;
}

const keyPairsOf = memoize((role: SecretRole): [name: string, namespace: string][] => {
  const old = OLD_SPELLINGS[role];
  const names = [`${CSI_PREFIX}${role}-secret-name`, old && `${old}Name`];
  if (!role.includes('snapshotter')) names.push(`${CSI_PREFIX}secret-name`);
  return names.filter((name) => name !== undefined).map((name) => [name, `${name}space`]);
});

/** The filesystem that external-provisioner records on the volume: the reserved key, or plain `fstype` in any case. */
export function fsTypeOf({ parameters = {} }: StorageClass): string | undefined {
  return parameters[FS_TYPE] ?? Object.entries(parameters).find(([key]) => key.toLowerCase() === 'fstype')?.[1];
}
