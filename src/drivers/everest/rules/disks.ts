import { claimNamed } from '../../../model/cluster/claims';
import type { Cluster } from '../../../model/cluster/cluster';
import { FS_TYPE } from '../../../kubernetes/csi-parameters';
import type { StringMap } from '../../../kubernetes/object';
import { GiB } from '../../../kubernetes/quantity';
import { VolumeSnapshot } from '../../../kubernetes/storage-kinds';
import { copiesIn } from '../../../rules/claims/copies';
import type { Rule } from '../../../model/rules/rule';
import { SIZE_FIELD } from '../../../rules/claims/request-rules';
import { groupBy } from '../../../text/order';
import { listed, quoted } from '../../../text/phrases';
import { exceededThroughput, leastSize, takesIops } from '../disk-types';
import { KEY, manual, ZONE_LABEL } from '../names';
import { isDisk } from '../storage';
import { annotationField, claimUses, classUses, dynamicClaimUses, type ClaimUse } from '../uses';

const DYNAMIC_DISKS = manual('evs/using_an_evs_disk_through_a_dynamic_pv');
const SNAPSHOTS = manual('evs/snapshots_and_backups');
const MOST_SNAPSHOTS = 7;

const diskPerformance: Rule = {
  id: 'everest/disk-performance',
  severity: 'error',
  symptom: 'A claim for a GPSSD2 or ESSD2 disk stays Pending.',
  cause: 'Its IOPS or throughput are missing, or exceed what its size and its IOPS allow.',
  fix: 'State both. On GPSSD2, keep IOPS within 500 per GiB and throughput within a quarter of the IOPS.',
  source: DYNAMIC_DISKS,
  check(cluster, report) {
    for (const { object, storage, settings } of classUses(cluster)) {
      if (!isDisk(storage)) continue;
      const keys = missingKeys(settings);
      if (keys) {
        report.problem({
          object,
          field: ['parameters'],
          severity: 'warning',
          message: `${settings[KEY.diskType]} disks need ${keys}. A claim fails unless its annotations make up for that.`,
          fix: `add ${keys} to the parameters.`,
        });
      }
      const excess = excessThroughput(settings);
      if (excess) report.problem({ object, field: ['parameters', KEY.throughput], ...excess });
    }

    for (const { object, claim, storage, settings, annotations, worst: severity } of dynamicClaimUses(cluster)) {
      if (!isDisk(storage)) continue;
      const keys = missingKeys(settings);
      if (keys) {
        report.problem({
          object,
          field: annotationField(claim, KEY.diskType),
          severity,
          message: `${settings[KEY.diskType]} disks need ${keys}, which neither ${quoted(claim.name)} nor its class gives. It stays Pending.`,
          fix: `add ${keys} to its annotations.`,
        });
      }
      const excess = (KEY.iops in annotations || KEY.throughput in annotations) && excessThroughput(settings);
      if (excess) report.problem({ object, field: annotationField(claim, KEY.throughput), severity, ...excess });

      const iops = Number(settings[KEY.iops]);
      const size = Math.ceil((claim.bytes ?? NaN) / GiB);
      if (settings[KEY.diskType] === 'GPSSD2' && size < leastSize(iops)) {
        report.problem({
          object,
          field: [...claim.field, ...SIZE_FIELD],
          severity,
          message: `A GPSSD2 disk of ${size}Gi cannot have ${iops} IOPS, since each GiB gives at most 500. ${quoted(claim.name)} stays Pending.`,
          fix: `ask for at least ${leastSize(iops)}Gi, or use a class with fewer IOPS.`,
        });
      }
    }
  },
};

function missingKeys(settings: StringMap): string {
  const type = settings[KEY.diskType];
  const needed = [...(takesIops(type) ? [KEY.iops] : []), ...(type === 'GPSSD2' ? [KEY.throughput] : [])];
  return listed(needed.filter((key) => settings[key] === undefined).map(quoted));
}

function excessThroughput(settings: StringMap): { message: string; fix: string } | undefined {
  const [iops, throughput] = [Number(settings[KEY.iops]), Number(settings[KEY.throughput])];
  const most = exceededThroughput(settings);
  if (most === undefined) return undefined;
  return {
    message: `A GPSSD2 disk with ${iops} IOPS cannot have ${throughput} MiB/s, so EVS will not create it.`,
    fix: `lower the throughput to ${most}, a quarter of the IOPS, or raise the IOPS.`,
  };
}

const retiredDiskType: Rule = {
  id: 'everest/retired-disk-type',
  severity: 'warning',
  symptom: 'New claims stay Pending, while the old disks work.',
  cause: 'SATA disks are no longer sold.',
  fix: 'Use SAS or a faster type.',
  source: manual('evs/evs_overview'),
  check(cluster, report) {
    const texts = { message: 'SATA disks are no longer sold, so a new one may not be made.', fix: 'use "SAS".' };
    for (const { object, settings } of classUses(cluster))
      if (settings[KEY.diskType] === 'SATA') report.problem({ object, field: ['parameters', KEY.diskType], ...texts });
    for (const { object, claim, annotations } of dynamicClaimUses(cluster)) {
      if (annotations[KEY.diskType] === 'SATA')
        report.problem({ object, field: annotationField(claim, KEY.diskType), ...texts });
    }
  },
};

const diskInAnyZone: Rule = {
  id: 'everest/disk-in-any-zone',
  severity: 'warning',
  symptom: 'A pod stays Pending with a volume node affinity conflict.',
  cause: `CCE's class "csi-disk" makes a disk at once, in any zone unless the claim names one.`,
  fix: 'Use "csi-disk-topology", which waits for the pod, or label the claim with its zone.',
  source: DYNAMIC_DISKS,
  check(cluster, report) {
    for (const { object, claim, builtIn, worst } of dynamicClaimUses(cluster)) {
      if (builtIn?.binding !== 'Immediate' || worst !== 'error' || claim.metadata.labels?.[ZONE_LABEL]) continue;
      report.problem({
        object,
        field: [...claim.field, 'storageClassName'],
        message: `The disk of ${quoted(claim.name)} is made before its pod has a node, and may land in a zone where the pod cannot run.`,
        fix: `use the class "csi-disk-topology", or give the claim the label "${ZONE_LABEL}".`,
      });
    }
  },
};

const restoreMismatch: Rule = {
  id: 'everest/restore-mismatch',
  severity: 'error',
  symptom: 'A claim restored from an EVS snapshot stays Pending, or its pod cannot mount it.',
  cause: "It differs from the snapshot's source in disk type, filesystem or encryption.",
  fix: 'Give it the class and the annotations of the source claim.',
  source: SNAPSHOTS,
  check(cluster, report) {
    for (const { claim, how, name, origin } of copiesIn(cluster)) {
      const [use, source] = [claim, origin].map((each) => claimUses(cluster).get(each));
      if (use?.storage !== 'evs' || how !== 'restore') continue;
      const { object, settings, annotations, worst } = use;
      if (source?.storage !== 'evs') {
        report.unchecked(object, `the EVS claim behind the snapshot ${quoted(name)} is not in the input`);
        continue;
      }
      // The class of a claim that names its volume says nothing certain about that disk.
      const original = source.claim.dynamic ? source.settings : source.annotations;
      const differs = (key: string, severity: ClaimUse['worst'], what: string, consequence: string): void => {
        const value = original[key];
        report.problem({
          object,
          field: annotationField(claim, key),
          severity,
          message: `${quoted(claim.name)} is restored from ${quoted(source.claim.name)}, ${what}. ${consequence}`,
          fix: value === undefined ? `remove "${key}".` : `give it the annotation "${key}", set to ${quoted(value)}.`,
        });
      };
      const [type, sourceType] = [settings[KEY.diskType], original[KEY.diskType]];
      if (type && sourceType && type !== sourceType)
        differs(KEY.diskType, worst, `whose disk is ${sourceType}, not ${type}`, 'It stays Pending.');
      if (original[FS_TYPE] === 'xfs' && annotations[FS_TYPE] !== 'xfs') {
        const severity = settings[FS_TYPE] === 'xfs' ? 'warning' : worst;
        differs(FS_TYPE, severity, 'which holds xfs', 'Everest needs the claim itself to say so, to mount it.');
      }
      if (original[KEY.cryptKeyId] !== settings[KEY.cryptKeyId])
        differs(KEY.cryptKeyId, 'warning', 'which is encrypted differently', 'A restore cannot change the encryption.');
    }
  },
};

function sourceOf(cluster: Cluster, snapshot: VolumeSnapshot | undefined): ClaimUse | undefined {
  const name = snapshot?.spec.source.persistentVolumeClaimName;
  return name === undefined
    ? undefined
    : claimUses(cluster).get(claimNamed(cluster, name, snapshot?.metadata.namespace));
}

const tooManySnapshots: Rule = {
  id: 'everest/too-many-snapshots',
  severity: 'warning',
  symptom: 'A VolumeSnapshot never becomes ready.',
  cause: `An EVS disk has at most ${MOST_SNAPSHOTS} snapshots.`,
  fix: 'Delete the older snapshots, and keep long histories in backups.',
  source: SNAPSHOTS,
  check(cluster, report) {
    for (const [source, snapshots] of groupBy(cluster.all(VolumeSnapshot), (each) => sourceOf(cluster, each))) {
      const object = snapshots[MOST_SNAPSHOTS];
      if (source?.storage !== 'evs' || !object) continue;
      report.problem({
        object,
        message: `${quoted(source.claim.name)} has ${snapshots.length} snapshots, and EVS takes at most ${MOST_SNAPSHOTS} of a disk.`,
        fix: 'delete the older ones. Under deletionPolicy Retain, delete them in EVS too.',
      });
    }
  },
};

export const diskRules = [diskPerformance, retiredDiskType, diskInAnyZone, restoreMismatch, tooManySnapshots];
