import type { Rule } from '../../../rules/rule';
import {
  backendMountOptions,
  backendNamespace,
  duplicateBackend,
  ignoredBackendSetting,
  openExport,
} from './backend-hazards';
import { unknownBackendKey, wrongBackendType } from './backend-keys';
import { credentialsSecret, inlineSecret } from './backend-secrets';
import { invalidBackend } from './backend-values';
import { claimAnnotation } from './claim-annotations';
import { invalidPoolList, invalidSelector, legacyProvisioner, unanchoredPool } from './class-grammar';
import { noMatchingPool, unreachableTopology, virtualOnlyAttribute } from './class-selection';
import {
  encryptionOverridden,
  groupSnapshotVersion,
  missingNodeSecret,
  mountOptionsReplaced,
  unsupportedFilesystem,
} from './class-settings';
import { tierPools, unlikePools } from './class-spread';

export const tridentRules: readonly Rule[] = [
  unknownBackendKey,
  wrongBackendType,
  invalidBackend,
  ignoredBackendSetting,
  inlineSecret,
  credentialsSecret,
  openExport,
  backendMountOptions,
  backendNamespace,
  duplicateBackend,
  legacyProvisioner,
  invalidSelector,
  invalidPoolList,
  unanchoredPool,
  noMatchingPool,
  tierPools,
  unlikePools,
  virtualOnlyAttribute,
  unreachableTopology,
  mountOptionsReplaced,
  encryptionOverridden,
  missingNodeSecret,
  unsupportedFilesystem,
  groupSnapshotVersion,
  claimAnnotation,
];
