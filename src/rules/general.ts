import { attributesMismatch, missingAttributesClass } from './claims/attributes-rules';
import { missingClass, noDefaultClass } from './claims/class-rules';
import {
  accessMode,
  incompleteClaim,
  invalidSize,
  notAVolumeClass,
  selectorOnDynamicClaim,
  sizeOutOfRange,
  volumeMode,
} from './claims/request-rules';
import { cannotCopy, invalidSource, missingSource, sourceMismatch } from './claims/source-rules';
import { attributeParameter, invalidAttributesClass } from './classes/attributes-class-rules';
import { bindingMode, expansionUnsupported, immediateBinding, topologyKey } from './classes/capability-rules';
import { defaultAnnotation, severalDefaults } from './classes/default-rules';
import { emptyParameters, inlineSecret, misplacedField } from './classes/parameter-rules';
import { doubleFsType, reservedParameter, secretReference } from './classes/sidecar-rules';
import { unknownField } from './objects/field-rules';
import { duplicateObject, invalidName, wrongApiVersion } from './objects/identity-rules';
import { outsideLimitRange, quotaExceeded } from './quotas/storage-rules';
import type { Rule } from '../model/rules/rule';
import { classDriver, severalDefaultSnapshotClasses } from './snapshots/class-rules';
import {
  driverMismatch,
  invalidSnapshot,
  missingSnapshotClass,
  noDefaultSnapshotClass,
  snapshotOfMissingClaim,
  snapshotUnsupported,
} from './snapshots/snapshot-rules';
import { claimMismatch, missingVolume, tooFewVolumes } from './volumes/binding-rules';
import { deletesSharedData, duplicateHandle } from './volumes/handle-rules';
import { invalidVolume } from './volumes/volume-rules';
import { invalidJobVolume, missingClaim, nodeNameSkipsBinding, volumeModeMismatch } from './workloads/mount-rules';
import { cannotWrite } from './workloads/ownership-rules';
import { autoscaledVolume, replicasShareVolume, rollingUpdate, workloadsShareVolume } from './workloads/sharing-rules';
import { unmetDemand } from './claims/operator-rules';

/** The rules that hold for every driver. They learn what one can do from its capabilities. */
export const generalRules: readonly Rule[] = [
  unknownField,
  duplicateObject,
  invalidName,
  wrongApiVersion,
  bindingMode,
  immediateBinding,
  expansionUnsupported,
  topologyKey,
  severalDefaults,
  defaultAnnotation,
  misplacedField,
  emptyParameters,
  inlineSecret,
  reservedParameter,
  secretReference,
  doubleFsType,
  missingClass,
  noDefaultClass,
  incompleteClaim,
  invalidSize,
  accessMode,
  volumeMode,
  sizeOutOfRange,
  notAVolumeClass,
  selectorOnDynamicClaim,
  unmetDemand,
  invalidSource,
  missingSource,
  cannotCopy,
  sourceMismatch,
  invalidAttributesClass,
  attributeParameter,
  missingAttributesClass,
  attributesMismatch,
  claimMismatch,
  missingVolume,
  tooFewVolumes,
  invalidVolume,
  duplicateHandle,
  deletesSharedData,
  quotaExceeded,
  outsideLimitRange,
  severalDefaultSnapshotClasses,
  classDriver,
  invalidSnapshot,
  snapshotOfMissingClaim,
  snapshotUnsupported,
  missingSnapshotClass,
  noDefaultSnapshotClass,
  driverMismatch,
  missingClaim,
  nodeNameSkipsBinding,
  volumeModeMismatch,
  invalidJobVolume,
  cannotWrite,
  replicasShareVolume,
  workloadsShareVolume,
  rollingUpdate,
  autoscaledVolume,
];
