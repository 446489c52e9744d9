import type { Spelling, Transition } from '../../../model/rules/change-rule';
import { isSame } from '../../../kubernetes/field-differences';
import { groupOf, type KubeObject } from '../../../kubernetes/object';
import { sortedUnique } from '../../../text/order';
import { knownAs, pairedAs } from '../backend/naming';
import { readBackend, type Backend } from '../backend/read';
import { LOGIN_FIELDS } from '../backend/config-fields';
import { TridentBackendConfig, TridentBackendFile } from '../kinds';
import { DEFAULT_STORAGE_PREFIX, GROUP } from '../names';

export interface BackendEdit {
  readonly old: Backend;
  readonly now: Backend;
}

export const ALL_ADDRESSES = ['0.0.0.0/0', '::/0'];

// PopulateConfigurationDefaults in storage_drivers/ontap/ontap_common.go.
const DEFAULTS = {
  deletionPolicy: 'delete',
  storagePrefix: DEFAULT_STORAGE_PREFIX,
  nasType: 'nfs',
  sanType: 'iscsi',
  userState: 'normal',
  useCHAP: false,
  autoExportPolicy: false,
  autoExportCIDRs: ALL_ADDRESSES,
};
const VOLUME_DEFAULTS = {
  spaceReserve: 'none',
  spaceAllocation: 'true',
  snapshotPolicy: 'none',
  snapshotDir: 'false',
  splitOnClone: 'false',
  skipRecoveryQueue: 'false',
  LUKSEncryption: 'false',
  exportPolicy: 'default',
  fileSystemType: 'ext4',
};

/** A backend JSON holds its login inline, where a TridentBackendConfig names a Secret, and it has no deletion policy. */
const ONE_FORM_ONLY = ['credentials', ...LOGIN_FIELDS, 'deletionPolicy'];

export function isBackend(object: KubeObject): boolean {
  return (
    (object.kind === TridentBackendConfig.name || object.kind === TridentBackendFile.name) && groupOf(object) === GROUP
  );
}

/** The backends that are on both sides and differ, in either form. */
export function editedBackends({ differences }: Transition): BackendEdit[] {
  return differences.flatMap(({ before, after }) =>
    before && after && isBackend(after) ? [{ old: readBackend(before), now: readBackend(after) }] : [],
  );
}

/** Says that a rule has judged these keys of an edited backend. Any other key's edit has the effect `unknown`. */
export function markUnderstood(transition: Transition, { object }: Backend, ...keys: string[]): void {
  transition.understood(
    object,
    keys.map((key) => ['spec', key]),
  );
}

export const backendSpelling: Spelling = {
  identify: (object) => (isBackend(object) ? pairedAs(readBackend(object)) : undefined),
  normalize(object, other) {
    if (!isBackend(object)) return undefined;
    const backend = readBackend(object);
    const { config, traits, isFile } = backend;
    // The fields of other drivers' backends are not known, and so are compared as written.
    const spec: Record<string, unknown> = traits
      ? {
          ...without(DEFAULTS, {
            ...config,
            autoExportCIDRs: config.autoExportCIDRs && sortedUnique(config.autoExportCIDRs),
          }),
          credentials: without({ type: 'secret' }, config.credentials),
          defaults: without(VOLUME_DEFAULTS, config.defaults),
        }
      : without({ deletionPolicy: DEFAULTS.deletionPolicy }, object.spec as object);
    const mixed = object.kind !== other.kind;
    const meetsUnnamed = mixed && [backend, readBackend(other)].some(({ name }) => name === undefined);
    return {
      apiVersion: object.apiVersion,
      kind: TridentBackendConfig.name,
      metadata: mixed || isFile ? {} : object.metadata,
      spec: {
        ...spec,
        backendName: isFile && !mixed ? backend.name : meetsUnnamed ? pairedAs(backend) : knownAs(backend),
        ...(mixed && Object.fromEntries(ONE_FORM_ONLY.map((key) => [key, undefined]))),
      },
    };
  },
};

function without(defaults: Readonly<Record<string, unknown>>, values: object = {}): Record<string, unknown> {
  return Object.fromEntries(Object.entries(values).filter(([key, value]) => !isSame(defaults[key], value)));
}
