import { isDeepStrictEqual } from 'node:util';
import type { ChangeRule } from '../../../diff/change-rule';
import { StorageClass } from '../../../kubernetes/storage-kinds';
import { listed } from '../../../text/phrases';
import { CONFIG, CONFIG_FIELD, HOSTPATH, isEnabled, settingOf, SETTINGS } from './config';

export const hostpathConfigChanged: ChangeRule = {
  id: 'openebs/hostpath-config-changed',
  severity: 'info',
  symptom: 'Old and new volumes of one class are in different places, or have different quotas or permissions.',
  cause: `The provisioner reads ${CONFIG} when it makes a volume, and never again.`,
  fix: 'To bring an existing volume into line, copy its data into a new claim.',
  source: 'openebs/dynamic-localpv-provisioner cmd/provisioner-localpv/app/provisioner_hostpath.go',
  check(transition, report) {
    for (const { before, after } of transition.changed(StorageClass)) {
      if (before.provisioner !== HOSTPATH || after.provisioner !== HOSTPATH) continue;
      const names = [...SETTINGS.keys()].filter(
        (name) => !isDeepStrictEqual(effectOf(before, name), effectOf(after, name)),
      );
      if (names.length === 0) continue;
      report({
        object: after,
        field: CONFIG_FIELD,
        effect: 'new-volumes-only',
        message: `The change to ${listed(names)} reaches new volumes only.`,
        fix: 'to bring an existing volume into line, copy its data into a new claim.',
        existingVolumes: 'They keep their directory, node affinity, quota and permissions.',
      });
    }
  },
};

/** What a setting comes to, whatever its quoting, order and comments. */
function effectOf(storageClass: StorageClass, name: string): unknown {
  const setting = settingOf(storageClass, name);
  switch (SETTINGS.get(name)) {
    case 'enabled':
      return isEnabled(setting) && { ...setting?.data };
    case 'list':
      return new Set(setting?.list ?? ['kubernetes.io/hostname']);
    case 'data':
      return (setting?.data?.mode ?? '777').replace(/^0+/, '');
    default:
      // An unset BasePath is whatever the provisioner was installed with, so it equals no written one.
      return name === 'StorageType' ? (setting?.value ?? 'hostpath') : setting?.value?.replace(/\/$/, '');
  }
}
