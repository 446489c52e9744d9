import type { Cluster } from '../../../model/cluster/cluster';
import { StorageClass } from '../../../kubernetes/storage-kinds';
import { claimsOn, subjectOf } from '../../../rules/claims/demand';
import type { Problem, Rule } from '../../../model/rules/rule';
import { groupBy } from '../../../text/order';
import { listed, quoted } from '../../../text/phrases';
import { isPlaceholder } from '../../../text/placeholder';
import { didYouMean } from '../../../text/spelling';
import { imageOf } from '../../../kubernetes/containers';
import { agreed, containersRunning } from '../../../model/cluster/installation';
import { parseGoBool } from '../../../model/parameters/parameters';
import {
  CONFIG,
  CONFIG_FIELD,
  configOf,
  GRACES,
  HOSTPATH,
  isEnabled,
  percentOf,
  QUOTAS,
  settingOf,
  SETTINGS,
  softExceedsHard,
  type Setting,
} from './config';

type Fault = Pick<Problem, 'severity' | 'message' | 'fix'>;

const APP = 'openebs/dynamic-localpv-provisioner cmd/provisioner-localpv/app';
const FAILS = 'Every claim of this class fails.';
const DEVICE_ONLY = ['FSType', 'BlockDeviceTag', 'BlockDeviceSelectors'];

function onEachClass(faultsIn: (storageClass: StorageClass, cluster: Cluster) => Iterable<Fault>): Rule['check'] {
  return (cluster, report) => {
    for (const object of cluster.all(StorageClass)) {
      if (object.provisioner !== HOSTPATH) continue;
      for (const fault of faultsIn(object, cluster)) report.problem({ object, field: CONFIG_FIELD, ...fault });
    }
  };
}

/** Which of two items with one name counts is not known, so neither is held against the class. */
function soleSettings(storageClass: StorageClass): Setting[] {
  const groups = groupBy(configOf(storageClass).settings, ({ name }) => name);
  return [...groups.values()].filter((group) => group.length === 1).flat();
}

const invalidConfig: Rule = {
  id: 'openebs/invalid-hostpath-config',
  severity: 'error',
  symptom: 'The class applies cleanly, and then its claims stay Pending or get directories that pods cannot use.',
  cause: `The annotation ${CONFIG} is YAML inside a string, which nothing reads until a claim is provisioned.`,
  fix: 'Correct the annotation. It is mutable, so the class need not be recreated.',
  source: `${APP}/config.go, provisioner.go`,
  check: onEachClass(function* (storageClass, cluster) {
    const { fault } = configOf(storageClass);
    if (fault) {
      yield {
        message: `The annotation ${CONFIG} ${fault}. ${FAILS}`,
        fix: 'write a YAML list whose items each have a "name", and a "value", "enabled", "data" or "list".',
      };
    }
    for (const setting of soleSettings(storageClass)) yield* valueFaults(setting, storageClass, cluster);
  }),
};

/** The provisioner's major version, where the input holds its Deployment. */
function installedMajor(cluster: Cluster): number | undefined {
  const provisioners = containersRunning(cluster, 'provisioner-localpv', 'Deployment');
  return agreed(provisioners.map((each) => Number(/^v?(\d+)\.\d/.exec(imageOf(each).tag ?? '')?.[1]) || undefined));
}

function* valueFaults({ name, value, data }: Setting, { metadata }: StorageClass, cluster: Cluster): Generator<Fault> {
  if (isPlaceholder(value ?? '')) return;
  if (name === 'StorageType' && value === 'device') {
    const major = cluster.memo(installedMajor);
    if (major && major < 4) return;
    yield {
      severity: major ? 'error' : 'warning',
      message: `StorageType "device" was disabled in version 4.0. ${major ? `The provisioner in the input has version ${major}, so` : 'From then on,'} every claim of this class fails.`,
      fix: 'use LVM LocalPV or static local volumes for whole disks.',
    };
  } else if (name === 'StorageType' && value?.trim() && value !== 'hostpath') {
    yield { message: `StorageType cannot be ${quoted(value)}. ${FAILS}`, fix: 'use "hostpath".' };
  }
  if (name === 'BasePath' && value !== undefined && !/^\/.*[^/\s]/.test(value)) {
    const refused = /^[/\s]*$/.test(value);
    yield {
      severity: refused ? 'error' : 'warning',
      message: `BasePath ${quoted(value)} is not an absolute path below "/". ${refused ? FAILS : 'Claims of this class may fail.'}`,
      fix: 'use a path such as "/var/openebs/local".',
    };
  }
  const octal =
    name === 'FilePermissions' && /^[^#\n]*\bmode: +(0[0-7]+)\b/m.exec(metadata.annotations?.[CONFIG] ?? '');
  if (octal && data?.mode && data.mode !== octal[1]) {
    yield {
      severity: 'warning',
      message: `The unquoted mode ${octal[1]} is read as the number ${data.mode}, so directories get other permissions, or cannot be made.`,
      fix: `write "${octal[1]}" in quotes.`,
    };
  }
}

const ignoredConfig: Rule = {
  id: 'openebs/ignored-hostpath-config',
  severity: 'warning',
  symptom: 'Volumes are made, but in the default place or without the setting that the class seems to promise.',
  cause: `The provisioner matches the names in ${CONFIG} exactly, reads one field of each, and passes over the rest.`,
  fix: 'Correct the name or the field, or remove the item.',
  source: `${APP}/config.go`,
  check: onEachClass(function* (storageClass) {
    const { settings } = configOf(storageClass);
    const isDevice = settings.some(({ name, value }) => name === 'StorageType' && value === 'device');
    for (const [name, group] of groupBy(settings, (each) => each.name)) {
      const field = SETTINGS.get(name);
      if (group.length > 1) {
        yield { message: `${quoted(name)} is set ${group.length} times, and only one can count.`, fix: 'keep one.' };
      } else if (field && group[0]?.[field] === undefined) {
        const message = `${name} has no "${field}", which is the field that the provisioner reads. It has no effect.`;
        yield { message, fix: `give it "${field}".` };
      } else if (name === 'FilePermissions' && group[0]?.data?.mode === undefined) {
        yield {
          message: 'FilePermissions has no "mode" in its "data". It has no effect.',
          fix: 'add mode: "0770", or another.',
        };
      } else if (!field && !isDevice) {
        yield unread(name);
      }
    }
  }),
};

function unread(name: string): Fault {
  if (DEVICE_ONLY.includes(name)) {
    return { message: `${name} is for StorageType "device", and has no effect on a directory.`, fix: 'remove it.' };
  }
  return {
    message: `${quoted(name)} is not a setting that the hostpath provisioner reads. It has no effect.`,
    fix:
      name === 'NodeAffinityLabel'
        ? 'use NodeAffinityLabels, with a "list".'
        : `use ${listed(SETTINGS.keys(), 'or')}.${didYouMean(name, SETTINGS.keys())}`,
  };
}

const invalidQuota: Rule = {
  id: 'openebs/invalid-hostpath-quota',
  severity: 'error',
  symptom: 'Claims stay Pending, or a volume grows past its size although the class has a quota.',
  cause:
    'A quota needs "enabled" to be a Go boolean, and graces in percent with the soft one no higher than the hard one.',
  fix: 'Write enabled: "true", and either no graces or both, such as "0%" and "10%".',
  source: `${APP}/helper_hostpath.go`,
  check: onEachClass((storageClass) =>
    soleSettings(storageClass).flatMap((each) => (QUOTAS.includes(each.name) ? [...quotaFaults(each)] : [])),
  ),
};

function* quotaFaults(setting: Setting): Generator<Fault> {
  const { name, enabled, data = {} } = setting;
  if (enabled !== undefined && !isPlaceholder(enabled) && parseGoBool(enabled) === undefined) {
    const message = `${name} has enabled: ${quoted(enabled)}, which means off. Sizes are not enforced.`;
    yield { severity: 'warning', message, fix: 'write "true".' };
  }
  if (!isEnabled(setting)) return;
  for (const [key, value] of Object.entries(data)) {
    if (!GRACES.some((each) => each === key)) {
      const fix = `use ${listed(GRACES, 'or')}.${didYouMean(key, GRACES)}`;
      yield { severity: 'warning', message: `${name} does not read ${quoted(key)}. It has no effect.`, fix };
    } else if (value !== '' && !isPlaceholder(value) && percentOf(value) === undefined) {
      yield {
        message: `${key} of ${name} cannot be ${quoted(value)}. ${FAILS}`,
        fix: 'use a percentage, such as "10%".',
      };
    }
  }
  if (softExceedsHard(data)) {
    yield { message: `${name} has a soft limit above its hard limit. ${FAILS}`, fix: 'raise hardLimitGrace.' };
  }
  if (percentOf(data.softLimitGrace ?? '') !== undefined && !data.hardLimitGrace) {
    const message = `${name} has only softLimitGrace, which leaves no hard limit. One volume can fill the disk.`;
    yield { severity: 'warning', message, fix: 'add hardLimitGrace.' };
  }
}

const basePathOnClaim: Rule = {
  id: 'openebs/base-path-on-claim',
  severity: 'warning',
  symptom: "A volume is made under its class's path, and not under the one that its claim names.",
  cause: `The provisioner never takes BasePath from a claim's ${CONFIG}.`,
  fix: 'Use a class that has that BasePath.',
  source: `${APP}/config.go`,
  check(cluster, report) {
    for (const claim of claimsOn(cluster, ({ provisioner }) => provisioner === HOSTPATH)) {
      if (!settingOf(claim, 'BasePath')) continue;
      report.problem({
        object: claim.object,
        field: [...claim.field.slice(0, -1), ...CONFIG_FIELD],
        message: `${subjectOf(claim)} sets BasePath, which only a class can. Its volume is made under the class's path.`,
        fix: 'remove the setting, and use a class that has that BasePath.',
      });
    }
  },
};

export const hostpathRules: readonly Rule[] = [invalidConfig, ignoredConfig, invalidQuota, basePathOnClaim];
