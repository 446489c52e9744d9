import type { RuleInfo } from '../model/rules/rule';
import type { RuleLists } from '../model/rules/rule-lists';
import { spentWaiver } from '../model/rules/spent-waivers';
import { unusedWaiver } from '../model/rules/waivers';
import { claimSizeRules } from './changes/claim-sizes';
import { claimChangeRules } from './changes/claims';
import { classChangeRules } from './changes/classes';
import { companionChanged } from './changes/companion-file';
import { claimSwitched } from './changes/mounts';
import { pruningChangeRules } from './changes/pruning';
import { quotaChangeRules } from './changes/quotas';
import { statefulSetChangeRules } from './changes/stateful-sets';
import { syncMarkChangeRules } from './changes/sync-marks';
import { notJudged } from './changes/unjudged';
import { volumeChangeRules } from './changes/volumes';
import { ignoredValue, storageChartChanged } from './charts/values';
import { nfsMountOptionRules } from './classes/nfs-mount-options';
import { fleetRules } from './fleet/rules';
import { generalRules } from './general';
import { objectDrift } from './live/drift';
import { attachLimit, driverMissing } from './live/nodes';
import { claimPending, podPending } from './live/pending';
import { claimOnRetiredTier } from './live/retired-tiers';
import { volumeNodeGone } from './live/stranded';
import { releasedVolume, snapshotCrdsMissing } from './live/volumes';
import { malformedObject } from './objects/malformed';
import { notRendered } from './objects/not-rendered';
import { operatorEditRules } from './changes/operator-edits';
import { operatorClaimRemoved, resourceRemoved } from './changes/operator-removals';

/** The rules that need only a driver's capabilities. */
export const GENERAL_RULES: RuleLists = {
  rules: [...generalRules, ...nfsMountOptionRules, ignoredValue],
  changeRules: [
    ...classChangeRules,
    ...claimChangeRules,
    ...claimSizeRules,
    claimSwitched,
    ...volumeChangeRules,
    ...statefulSetChangeRules,
    operatorClaimRemoved,
    ...operatorEditRules,
    ...quotaChangeRules,
    ...syncMarkChangeRules,
    storageChartChanged,
  ],
  fleetRules,
  doctorRules: [
    podPending,
    claimPending,
    driverMissing,
    attachLimit,
    releasedVolume,
    volumeNodeGone,
    snapshotCrdsMissing,
    objectDrift,
    claimOnRetiredTier,
  ],
};

/** These run after all others: they report on the kinds that the others asked for, or on what none has spoken of. */
export const CLOSING_RULES: RuleLists = {
  rules: [malformedObject],
  changeRules: [resourceRemoved, ...pruningChangeRules],
};

/** Rules with no `check`, which a command reports in the course of its own work. */
export const COMMAND_RULES: readonly RuleInfo[] = [notRendered, notJudged, companionChanged, spentWaiver, unusedWaiver];
