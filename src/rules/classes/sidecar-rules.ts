import type { Cluster } from '../../model/cluster/cluster';
import {
  CLASS_SECRET_ROLES,
  CSI_DRIVER_NAME,
  CSI_PREFIX,
  FS_TYPE,
  OLD_SECRET_KEYS,
  SNAPSHOT_SECRET_ROLES,
} from '../../kubernetes/csi-parameters';
import { couldBeCsiName, isDnsLabel, isDnsSubdomain } from '../../kubernetes/names';
import type { KubeObject, StringMap } from '../../kubernetes/object';
import { StorageClass, VolumeSnapshotClass } from '../../kubernetes/storage-kinds';
import { listed, quoted } from '../../text/phrases';
import { renameIn } from '../../model/rules/edit';
import { nearest, onlySpelling } from '../../text/spelling';
import { isPatch } from '../../model/cluster/provenance';
import type { Problem, Rule } from '../../model/rules/rule';
import { renameFix } from '../objects/stray-key';
import { CLAIMS_FAIL } from './parameter-problems';

const SOURCE =
  'kubernetes-csi/external-provisioner pkg/controller/controller.go; kubernetes-csi/external-snapshotter pkg/utils/util.go';
const ANNOTATION_TOKEN = "pvc.annotations['KEY']";

/** What one of the two sidecars accepts in a class. */
interface Sidecar {
  readonly failure: string;
  readonly keys: readonly string[];
  readonly tokens: Readonly<Record<'name' | 'namespace', readonly string[]>>;
}

const pairsFor = (stems: readonly string[]): string[] =>
  stems.flatMap((stem) => [`${CSI_PREFIX}${stem}secret-name`, `${CSI_PREFIX}${stem}secret-namespace`]);

const PROVISIONER: Sidecar = {
  failure: CLAIMS_FAIL.consequence,
  keys: [FS_TYPE, ...pairsFor(['', ...CLASS_SECRET_ROLES.map((role) => `${role}-`)])],
  tokens: { name: ['pv.name', 'pvc.name', 'pvc.namespace', ANNOTATION_TOKEN], namespace: ['pv.name', 'pvc.namespace'] },
};
const SNAPSHOTTER: Sidecar = {
  failure: 'Snapshots of this class fail.',
  keys: pairsFor(SNAPSHOT_SECRET_ROLES.map((role) => `${role}-`)),
  tokens: {
    name: ['volumesnapshotcontent.name', 'volumesnapshot.name', 'volumesnapshot.namespace'],
    namespace: ['volumesnapshotcontent.name', 'volumesnapshot.namespace'],
  },
};

export const reservedParameter: Rule = {
  id: 'class/reserved-parameter',
  severity: 'error',
  symptom:
    'The class applies cleanly, and then every claim or snapshot fails with "found unknown parameter key ... with reserved namespace".',
  cause: `The CSI sidecars keep the prefix ${CSI_PREFIX} for a fixed list of keys, matched case-sensitively.`,
  fix: 'Correct the key, or remove it.',
  source: SOURCE,
  check(cluster, report) {
    for (const { object, parameters, sidecar, known } of cluster.memo(sidecarClasses)) {
      for (const key of Object.keys(parameters)) {
        if (!key.startsWith(CSI_PREFIX) || sidecar.keys.includes(key)) continue;
        // A class with this key is served by a vendor's own provisioner, not by the stock sidecar.
        if (key === CSI_DRIVER_NAME && !known) continue;
        const other = sidecar === PROVISIONER ? SNAPSHOTTER : PROVISIONER;
        const match = nearest(key, sidecar.keys);
        report.problem({
          object,
          field: ['parameters', key],
          anyValue: true,
          edit: other.keys.includes(key) ? undefined : renameIn(parameters, key, onlySpelling(key, sidecar.keys)),
          message: `${quoted(key)} is not one of the keys that a ${object.kind} may have under ${CSI_PREFIX}. ${sidecar.failure}`,
          fix: other.keys.includes(key)
            ? `move it to the ${other === PROVISIONER ? StorageClass.name : VolumeSnapshotClass.name}.`
            : match
              ? renameFix(parameters, match)
              : 'remove it.',
        });
      }
    }
  },
};

export const secretReference: Rule = {
  id: 'class/secret-reference',
  severity: 'error',
  symptom: 'The class applies cleanly, and then its claims or snapshots fail before the driver is called.',
  cause:
    'A Secret is named without its namespace or the reverse, in both the old and the new spelling, with an invalid name, or with a token that the sidecar does not expand.',
  fix: 'Give each role both its -secret-name and its -secret-namespace, with only the tokens that the finding lists.',
  source: SOURCE,
  check(cluster, report) {
    for (const { object, parameters, sidecar } of cluster.memo(sidecarClasses)) {
      const writtenKeys = new Map<string, string>();
      for (const [key, value] of Object.entries(parameters)) {
        const current = currentSpelling(key, sidecar);
        if (!current) continue;
        const twin = writtenKeys.get(current);
        writtenKeys.set(current, key);
        const fault = twin
          ? {
              message: `${quoted(twin)} and ${quoted(key)} are two spellings of one key.`,
              fix: `keep only "${current}".`,
            }
          : valueFault(key, value, sidecar);
        if (fault)
          report.problem({
            object,
            field: ['parameters', key],
            anyValue: true,
            ...fault,
            message: `${fault.message} ${sidecar.failure}`,
          });
      }
      for (const [current, key] of writtenKeys) {
        const partner = current.endsWith('space') ? current.slice(0, -'space'.length) : `${current}space`;
        if (writtenKeys.has(partner)) continue;
        report.problem({
          object,
          field: ['parameters', key],
          anyValue: true,
          message: `${quoted(key)} is only half of a Secret reference. ${sidecar.failure}`,
          fix: `add "${partner}".`,
        });
      }
    }
  },
};

export const doubleFsType: Rule = {
  id: 'class/double-fstype',
  severity: 'error',
  symptom: 'The class applies cleanly, and then every claim fails.',
  cause: `The provisioner sidecar refuses a class that names its filesystem twice, even with equal values: as ${FS_TYPE}, or as fstype in any case.`,
  fix: `Keep only ${FS_TYPE}.`,
  source: SOURCE,
  check(cluster, report) {
    for (const { object, parameters, sidecar } of cluster.memo(sidecarClasses)) {
      const keys = Object.keys(parameters).filter((key) => key === FS_TYPE || key.toLowerCase() === 'fstype');
      if (sidecar !== PROVISIONER || keys.length < 2) continue;
      report.problem({
        object,
        field: ['parameters', ...keys.slice(-1)],
        anyValue: true,
        message: `${listed(keys.map(quoted))} each name the filesystem. ${sidecar.failure}`,
        fix: 'keep one of them.',
      });
    }
  },
};

function sidecarClasses(
  cluster: Cluster,
): { object: KubeObject; parameters: StringMap; sidecar: Sidecar; known: boolean }[] {
  const served = [
    ...cluster.all(StorageClass).map((object) => ({ object, name: object.provisioner, sidecar: PROVISIONER })),
    ...cluster.all(VolumeSnapshotClass).map((object) => ({ object, name: object.driver, sidecar: SNAPSHOTTER })),
  ];
  return served.flatMap(({ object, name, sidecar }) => {
    const driver = cluster.driverNamed(name);
    const stock = driver ? driver.csi && !driver.ownProvisioner : couldBeCsiName(name);
    return stock && !isPatch(cluster, object)
      ? [{ object, parameters: object.parameters ?? {}, sidecar, known: !!driver }]
      : [];
  });
}

/** The reserved key that a Secret parameter stands for; undefined for any other parameter. */
function currentSpelling(key: string, sidecar: Sidecar): string | undefined {
  if (sidecar === PROVISIONER && OLD_SECRET_KEYS.has(key))
    return (
      CSI_PREFIX +
      key
        .slice('csi'.length)
        .replace(/\B[A-Z]/g, '-$&')
        .toLowerCase()
    );
  return key !== FS_TYPE && sidecar.keys.includes(key) ? key : undefined;
}

function valueFault(key: string, value: string, { tokens }: Sidecar): Pick<Problem, 'message' | 'fix'> | undefined {
  const part = key.endsWith('space') ? 'namespace' : 'name';
  if (isDnsLabel(value)) return undefined;
  const used: string[] = [];
  // Go's os.Expand also takes a bare $word for a token.
  const resolved = value.replace(/\$\{([^}]*)\}|\$(\w+)/g, (_, braced?: string, bare?: string) => {
    used.push((braced ?? bare ?? '').replace(/^pvc\.annotations\['.+'\]$/, ANNOTATION_TOKEN));
    return 'x';
  });
  // An upper-case name is a variable that Flux or envsubst fills in first.
  const unknown = used.find((token) => !tokens[part].includes(token) && !/^[A-Z][A-Z\d_]*(?:$|:?[-=])/.test(token));
  // The value is never echoed: people paste the password itself here.
  if (unknown !== undefined) {
    return {
      message: `${quoted(key)} uses a token that the sidecar does not expand in a ${part}.`,
      fix: `use only ${listed(tokens[part].map((token) => `\${${token}}`))}.`,
    };
  }
  if ((part === 'name' ? isDnsSubdomain(resolved) : isDnsLabel(resolved)) || value.includes('{{')) return undefined;
  return {
    message: `${quoted(key)} is ${value === '' ? 'empty' : `not a valid ${part}`}.`,
    fix: `give the Secret's ${part}, in lower-case letters, digits and "-".`,
  };
}
