import { fileMode } from '../../../formats/props/fields';
import type { StringMap } from '../../../kubernetes/object';
import { attributeTable } from '../../../model/parameters/attribute-table';
import {
  anyCase,
  CLAIMS_REFUSED,
  goBool,
  integer,
  lowerCase,
  matching,
  oneOf,
  oneOfAnyCase,
  orEmpty,
  parseGoBool,
  SNAPSHOTS_REFUSED,
  type Conflict,
  type ValueCheck,
} from '../../../model/parameters/parameters';
import { parameterTable, type Condition } from '../../../model/parameters/table';
import {
  asText,
  checkedText,
  choice,
  choiceOrEmpty,
  trueOrFalse,
  wholeNumber,
} from '../../../model/parameters/value-types';
import { hasVariable } from '../../../text/placeholder';
import { FILE_SOURCE } from '../names';
import { anyText, commonConflicts, keyValuePairs, lenientBoolean, placementRows, skuMayBe, skuOf } from '../parameters';

const SKUS = [
  'Standard_LRS',
  'Standard_ZRS',
  'Standard_GRS',
  'Standard_GZRS',
  'Standard_RAGRS',
  'Standard_RAGZRS',
  'Premium_LRS',
  'Premium_ZRS',
  'StandardV2_LRS',
  'StandardV2_ZRS',
  'StandardV2_GRS',
  'StandardV2_GZRS',
  'PremiumV2_LRS',
  'PremiumV2_ZRS',
] as const;
const IDENTITIES = ['mountWithManagedIdentity', 'mountWithWorkloadIdentityToken', 'mountWithOAuthToken'];
const VHD_FILESYSTEMS = ['ext4', 'ext3', 'ext2', 'xfs'];

export function isNfs(parameters: StringMap | undefined): boolean {
  return anyCase(parameters, 'protocol') === 'nfs' || anyCase(parameters, 'fsType') === 'nfs';
}

/** Undefined where an account that exists decides. */
export function fileSkuOf(parameters: StringMap | undefined): string | undefined {
  if (isNfs(parameters)) return skuOf(parameters) ?? 'Premium_LRS';
  return skuOf(parameters) ?? (anyCase(parameters, 'storageAccount') ? undefined : 'Standard_LRS');
}

const mayBeNfs = (parameters: StringMap): boolean =>
  isNfs(parameters) || hasVariable(anyCase(parameters, 'protocol') ?? '');
const isOn = (parameters: StringMap, key: string): boolean => parseGoBool(anyCase(parameters, key)) === true;

const ON_NFS: Condition = { when: mayBeNfs, because: 'It is only for shares with protocol nfs.' };
const ON_V2: Condition = {
  when: (parameters) => skuMayBe(/v2/i, parameters) || !fileSkuOf(parameters),
  because: 'It is only for the PremiumV2 and StandardV2 SKUs.',
};

const sku = {
  type: choice(SKUS, orEmpty(oneOfAnyCase(...SKUS))),
  otherwise: { severity: 'warning', consequence: 'The driver passes it on, and Azure refuses a SKU that it lacks.' },
} as const;
export const protocol = choiceOrEmpty(['smb', 'nfs']);
const accessTier = choiceOrEmpty(['TransactionOptimized', 'Hot', 'Cool', 'Premium']);
const dataPlane = oneOfAnyCase('true', 'false', 'oauth');
export const folderName: ValueCheck = {
  expected: 'a path with none of \\ : * ? " < > |, and no part that is empty or ends in "." or a space',
  accepts: (path) => !/[\\:*?"<>|]|\/\/|[. ](?:\/|$)/.test(path.replace(/^\/+|\/+$/g, '')),
};
const { type: offUnlessTrue, otherwise: takenForFalse } = lenientBoolean(false);

const performanceRows = {
  provisionedIops: { key: 'provisionedIOPS', type: wholeNumber(0), meaning: 'The IOPS of a share on a v2 SKU.' },
  provisionedBandwidth: { type: wholeNumber(0), meaning: 'The throughput of a share on a v2 SKU, in MiB/s.' },
} as const;

export const fileTable = parameterTable({
  source: FILE_SOURCE,
  normalize: lowerCase,
  unknown: CLAIMS_REFUSED,
  rows: {
    protocol: {
      type: protocol,
      meaning: 'How pods mount the share.',
      default: '"smb"',
    },
    skuName: {
      ...sku,
      meaning: 'The kind of storage account. A share has at least 100 GiB on Premium, and 32 GiB on the v2 SKUs.',
      default: '"Standard_LRS", or "Premium_LRS" for NFS',
    },
    storageAccount: { type: anyText, meaning: 'An account that exists.', default: 'one that matches, or a new one' },
    ...placementRows,
    matchTags: {
      ...lenientBoolean(false),
      meaning: 'Whether an account must have `tags` to match.',
      conflicts: (value, parameters) =>
        /^true$/i.test(value) && anyCase(parameters, 'storageAccount')
          ? { reason: 'cannot be true beside "storageAccount"', fix: 'remove one of them.' }
          : undefined,
    },
    shareName: {
      type: anyText,
      meaning:
        'The share. The driver replaces `${pvc.metadata.namespace}`, `${pvc.metadata.name}` and `${pv.metadata.name}`. A name that claims share needs `reclaimPolicy: Retain`.',
      default: "the volume's name",
    },
    shareNamePrefix: {
      type: checkedText(
        matching(/^(?!-)[a-z\d-]{0,20}$/, 'up to 20 lower-case letters, digits and "-", with no "-" first'),
      ),
      meaning: "Goes before the volume's name, in the name of its share.",
      applies: { when: (parameters) => !anyCase(parameters, 'shareName'), because: '"shareName" is the whole name.' },
    },
    folderName: {
      type: checkedText(folderName),
      meaning: 'A folder of the share to mount. It takes the tokens of `shareName`.',
    },
    createFolderIfNotExist: { ...lenientBoolean(false), meaning: 'Makes `folderName` at the first mount.' },
    shareAccessTier: { type: accessTier, meaning: "The share's access tier.", default: "the account's" },
    provisionedIops: { ...performanceRows.provisionedIops, applies: ON_V2 },
    provisionedBandwidth: { ...performanceRows.provisionedBandwidth, applies: ON_V2 },
    networkEndpointType: {
      type: choice(['privateEndpoint', 'serviceEndpoint'], orEmpty(oneOfAnyCase('privateEndpoint', 'serviceEndpoint'))),
      meaning: "Limits a new account to the cluster's network.",
      default: 'none for SMB, and "serviceEndpoint" for NFS',
    },
    publicNetworkAccess: {
      type: choiceOrEmpty(['Enabled', 'Disabled', 'SecuredByPerimeter']),
      meaning: 'Whether a new account can be reached from the internet.',
    },
    requireInfraEncryption: { type: trueOrFalse, meaning: "Encrypts a new account's data twice.", default: 'false' },
    allowSharedKeyAccess: { type: trueOrFalse, meaning: 'Whether a new account accepts its keys.', default: 'true' },
    storeAccountKey: {
      ...lenientBoolean(true),
      meaning: "Whether the driver copies the account's key into a Secret, by default in the claim's namespace.",
    },
    secretName: { type: anyText, meaning: "The Secret with the account's key." },
    secretNamespace: { type: anyText, meaning: 'The namespace of that Secret.', default: "the claim's" },
    mountWithManagedIdentity: {
      type: trueOrFalse,
      meaning: 'Mounts SMB with a managed identity, not a key.',
      default: 'false',
    },
    enableMultichannel: {
      type: trueOrFalse,
      meaning: 'SMB Multichannel, on a Premium account.',
      default: 'false',
      conflicts: (value, parameters) =>
        parseGoBool(value) && (isNfs(parameters) || !skuMayBe(/^(?:premium|$)/i, parameters))
          ? { reason: 'is only for SMB on a Premium SKU', fix: 'remove it, or change the protocol or skuName.' }
          : undefined,
    },
    encryptInTransit: { type: trueOrFalse, meaning: 'Encrypts NFS traffic.', default: 'false', applies: ON_NFS },
    rootSquashType: {
      type: choiceOrEmpty(['NoRootSquash', 'RootSquash', 'AllSquash']),
      meaning: 'Which users an NFS share maps to nobody.',
      default: '"NoRootSquash"',
      applies: ON_NFS,
    },
    mountPermissions: {
      type: asText(fileMode, matching(/^[0-7]{1,10}$/, 'octal digits, such as "0770"')),
      meaning: "The mode of an NFS share's root. For SMB, put `dir_mode` and `file_mode` in `mountOptions`.",
      default: '"0777"',
    },
    fsGroupChangePolicy: {
      type: choiceOrEmpty(['None', 'Always', 'OnRootMismatch']),
      meaning: "When the driver gives an NFS share's files to a pod's `fsGroup`.",
    },
  },
  keys: {
    ...Object.fromEntries(
      [
        'server',
        'storageEndpointSuffix',
        'tagValueDelimiter',
        'diskName',
        'clientID',
        'tenantID',
        'vnetResourceGroup',
        'vnetName',
        'vnetLinkName',
        'subnetName',
        'privateDNSZoneResourceGroup',
        'confidentialContainerLabel',
        'runtimeClassHandler',
      ].map((key) => [key, {}]),
    ),
    ...Object.fromEntries(
      [
        'selectRandomMatchingAccount',
        'enableLargeFileShares',
        'disableDeleteRetentionPolicy',
        'allowBlobPublicAccess',
        'allowCrossTenantReplication',
        'getLatestAccountKey',
        'mountWithWorkloadIdentityToken',
        'mountWithOAuthToken',
      ].map((key) => [key, { value: goBool }]),
    ),
    storageAccountType: { value: sku.type.check, otherwise: sku.otherwise },
    accessTier: { value: accessTier.check },
    accountAccessTier: { value: orEmpty(oneOf('Hot', 'Cool', 'Cold', 'Premium')) },
    accountQuota: { value: integer(100) },
    createAccount: { value: offUnlessTrue.check, otherwise: takenForFalse },
    useSecretCache: { value: offUnlessTrue.check, otherwise: takenForFalse },
    useDataPlaneAPI: { value: dataPlane },
    fsType: { value: orEmpty(oneOf('cifs', 'smb', 'nfs', ...VHD_FILESYSTEMS)), hidden: true },
  },
  misplaced: { mountOptions: "move it out of parameters, to the class's own mountOptions list." },
  *conflicts(parameters) {
    yield* commonConflicts(parameters);
    yield* protocolConflicts(parameters);
    yield* accessConflicts(parameters);
  },
});

function* protocolConflicts(parameters: StringMap): Generator<Conflict> {
  const fsType = anyCase(parameters, 'fsType') ?? '';
  if (isNfs(parameters) && /^standard/i.test(skuOf(parameters) ?? ''))
    yield {
      key: 'skuName',
      reason: 'is a Standard SKU, and NFS needs Premium',
      fix: 'use Premium_LRS or Premium_ZRS.',
    };
  if (isNfs(parameters) && ['cifs', 'smb', ...VHD_FILESYSTEMS].includes(fsType)) {
    yield { key: 'fsType', reason: 'cannot go with protocol nfs', fix: 'remove it.' };
  } else if (VHD_FILESYSTEMS.includes(fsType)) {
    yield {
      key: 'fsType',
      reason: 'turns on an experimental feature: each volume is a virtual disk inside a share',
      fix: 'remove it for a plain share, or use Azure Disk.',
      outcome: {
        severity: 'warning',
        consequence: 'Nodes cannot share such a volume, and a driver with --enable-vhd=false refuses every claim.',
      },
    };
  }
}

function* accessConflicts(parameters: StringMap): Generator<Conflict> {
  const value = (key: string): string => anyCase(parameters, key) ?? '';
  const [identity, second] = IDENTITIES.filter((key) => isOn(parameters, key));
  if (identity && second)
    yield { key: identity, reason: `cannot be true beside "${second}"`, fix: 'keep one of them.' };
  if (isOn(parameters, 'mountWithOAuthToken') && (isNfs(parameters) || !value('secretName')))
    yield {
      key: 'mountWithOAuthToken',
      reason: 'needs SMB and "secretName"',
      fix: "name the token's Secret, on an SMB class.",
    };

  // A setting that is yet to be filled in may be the one that makes the class work.
  const isOpen = (...keys: string[]): boolean => keys.map(value).some(hasVariable);
  const storesKey = !identity && !mayBeNfs(parameters) && !/^false$/i.test(value('storeAccountKey'));
  if (parseGoBool(value('allowSharedKeyAccess')) === false && storesKey && !isOpen('storeAccountKey', ...IDENTITIES)) {
    yield {
      key: 'allowSharedKeyAccess',
      reason: "is false, while the driver is to store the account's key",
      fix: 'set mountWithManagedIdentity to true, or storeAccountKey to false.',
    };
  }
  const isPrivate = /^privateEndpoint$/i.test(value('networkEndpointType'));
  if (isPrivate && value('subnetName').includes(','))
    yield { key: 'subnetName', reason: 'lists several subnets, and a private endpoint has one', fix: 'keep one.' };
  if (!isPrivate && value('privateDNSZoneResourceGroup') && !isOpen('networkEndpointType')) {
    yield {
      key: 'privateDNSZoneResourceGroup',
      reason: 'is only for a private endpoint',
      fix: 'remove it, or set networkEndpointType to privateEndpoint.',
    };
  }
}

export const fileSnapshotTable = parameterTable({
  source: FILE_SOURCE,
  normalize: lowerCase,
  unknown: SNAPSHOTS_REFUSED,
  rows: { metadata: { type: keyValuePairs, meaning: 'Metadata of each share snapshot, by name.' } },
  keys: { useDataPlaneAPI: { value: dataPlane } },
});

export const fileAttributes = attributeTable({
  source: FILE_SOURCE,
  normalize: lowerCase,
  unknown: { severity: 'warning', consequence: 'The driver refuses to change a volume that exists to this class.' },
  rows: performanceRows,
  retunes: { provisionedIOPS: 'provisionedIOPS', provisionedBandwidth: 'provisionedBandwidth' },
});
