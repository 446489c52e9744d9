import { z } from 'zod';
import { documented, optional } from '../../../formats/props/documented';
import type { StorageClass } from '../../../kubernetes/storage-kinds';
import { toYaml } from '../../../formats/yaml/write';
import { adoptable } from '../../../model/parameters/adoptable';
import { tierShape } from '../../../model/tiers/tier-props';
import type { TierType } from '../../../model/tiers/tier-type';
import { absolutePath, cannot, fileMode, only, qualifiedName } from '../../../formats/props/fields';
import {
  CONFIG,
  configOf,
  GRACES,
  HOSTPATH,
  isEnabled,
  QUOTAS,
  settingOf,
  SETTINGS,
  softExceedsHard,
  type Setting,
} from './config';

const quotaProps = z.union([
  z.boolean(),
  z.strictObject({
    softLimitGrace: optional(
      z.number().min(0).max(100),
      "The soft limit, in percent on top of the claim's size.",
      'no soft limit',
    ),
    hardLimitGrace: optional(
      z.number().min(0).max(100),
      "The hard limit, in percent on top of the claim's size.",
      "no hard limit if `softLimitGrace` is given, else the claim's size",
    ),
  }),
]);

const localPvTierProps = z.strictObject({
  ...tierShape,
  basePath: optional(
    absolutePath.refine((path) => /[^/.]/.test(path), 'must be a directory below "/"'),
    'The directory on each node under which volumes are made.',
    'the provisioner\'s own setting, "/var/openebs/local" as installed',
  ),
  nodeAffinityLabels: optional(
    z.array(qualifiedName).min(1),
    'Node labels that tie a volume to its node, for nodes whose host name may change. They do not steer scheduling.',
    '["kubernetes.io/hostname"]',
  ),
  xfsQuota: optional(
    quotaProps,
    "Enforces each claim's size, where `basePath` is on XFS mounted with project quotas: `true`, or the limits.",
    'false',
  ),
  ext4Quota: optional(
    quotaProps,
    "Enforces each claim's size, where `basePath` is on ext4 mounted with project quotas: `true`, or the limits.",
    'false',
  ),
  filePermissions: optional(
    fileMode,
    "The mode of each volume's directory. Provisioners from before 2025 ignore it.",
    '"0777"',
  ),
  volumeBindingMode: documented(
    only('WaitForFirstConsumer', 'the provisioner cannot pick a node by itself'),
    'A volume is made once its first pod has a node.',
    '"WaitForFirstConsumer"',
  ),
  allowVolumeExpansion: documented(
    cannot('OpenEBS hostpath volumes cannot be expanded'),
    'Hostpath volumes cannot grow.',
  ),
  snapshots: documented(
    cannot('OpenEBS hostpath is not a CSI driver, and takes no snapshots'),
    'Hostpath volumes have no snapshots.',
  ),
});
export type LocalPvTierProps = Readonly<z.input<typeof localPvTierProps>>;
type Quota = LocalPvTierProps['xfsQuota'];

export const localPvTier: TierType<LocalPvTierProps> = {
  type: 'localpv',
  props: localPvTierProps,
  render(props, context) {
    const { basePath, nodeAffinityLabels, xfsQuota, ext4Quota, filePermissions } = props;
    if (xfsQuota && ext4Quota) {
      context.refuse(['ext4Quota'], 'cannot be used with "xfsQuota": the base path is on one filesystem. Keep one');
    }
    const quota = xfsQuota || ext4Quota;
    const quotaProp = xfsQuota ? 'xfsQuota' : 'ext4Quota';
    if (softExceedsHard(graces(quota))) {
      context.refuse([quotaProp, 'softLimitGrace'], 'must not be above "hardLimitGrace", or every claim fails');
    }
    const settings: Setting[] = [{ name: 'StorageType', value: 'hostpath' }];
    if (basePath) settings.push({ name: 'BasePath', value: basePath });
    if (nodeAffinityLabels) settings.push({ name: 'NodeAffinityLabels', list: nodeAffinityLabels });
    if (quota) settings.push({ name: xfsQuota ? 'XFSQuota' : 'EXT4Quota', enabled: 'true', data: graces(quota) });
    if (filePermissions) settings.push({ name: 'FilePermissions', data: { mode: filePermissions } });
    return { provisioner: HOSTPATH, annotations: { 'openebs.io/cas-type': 'local', [CONFIG]: toYaml(settings) } };
  },
  adopt(storageClass) {
    const { settings, fault } = configOf(storageClass);
    const isTyped = ({ name, value }: Setting): boolean =>
      name === 'StorageType' ? value === 'hostpath' : SETTINGS.has(name);
    const [xfsQuota, ext4Quota] = QUOTAS.map((name) => adoptQuota(storageClass, name));
    if (fault || !settings.every(isTyped) || (xfsQuota && ext4Quota)) return undefined;
    return adoptable(localPvTierProps, {
      basePath: settingOf(storageClass, 'BasePath')?.value,
      nodeAffinityLabels: settingOf(storageClass, 'NodeAffinityLabels')?.list,
      xfsQuota,
      ext4Quota,
      filePermissions: settingOf(storageClass, 'FilePermissions')?.data?.mode,
    });
  },
};

function graces(quota: Quota): Setting['data'] {
  const given = GRACES.flatMap((key) =>
    typeof quota === 'object' && quota[key] !== undefined ? [[key, `${quota[key]}%`] as const] : [],
  );
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

function adoptQuota(storageClass: StorageClass, name: string): Quota {
  const setting = settingOf(storageClass, name);
  if (!isEnabled(setting)) return undefined;
  const given = GRACES.flatMap((key) => (setting?.data?.[key] ? [[key, parseFloat(setting.data[key])] as const] : []));
  return given.length > 0 ? Object.fromEntries(given) : true;
}
