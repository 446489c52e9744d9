import { Cluster } from '../../model/cluster/cluster';
import type { Kind } from '../../kubernetes/kind';
import { formatRef, labelOf, type KubeObject, type Manifest } from '../../kubernetes/object';
import {
  PersistentVolume,
  PersistentVolumeClaim,
  StorageClass,
  VolumeSnapshot,
  VolumeSnapshotClass,
} from '../../kubernetes/storage-kinds';
import type { FolderRecord } from '../../sources/folder-record';
import type { Policy } from '../policy/policy';
import { Collector, judge } from '../../registry/engine';
import type { Finding, Unchecked, Verdict } from '../../model/rules/rule';
import { groupBy } from '../../text/order';
import type { Intended, Listing } from '../../model/rules/doctor-rule';
import { ESSENTIAL_KINDS, resourceNameOf } from '../../rules/live/kinds';
import { rulesFor } from '../../registry/rules';
import { SCHEDULER_DOCTORS } from '../../registry/features';

export interface ClusterReading {
  readonly manifests: readonly Manifest[];
  /** Absent for a dump. */
  readonly listings?: ReadonlyMap<string, Listing>;
  readonly unchecked?: readonly Unchecked[];
}

export interface Diagnosis extends Verdict {
  /** The essential kinds that were not read. */
  readonly unread: readonly Kind[];
}

/** Runs the ordinary rules on a cluster as it runs, and then those that need its status. */
export function diagnose(
  reading: ClusterReading,
  policy: Policy,
  intended?: Intended,
  records?: readonly FolderRecord[],
): Diagnosis {
  const { drivers, operators } = policy;
  const partial = new Cluster(reading.manifests, { drivers, operators });
  const listing = (kind: Kind): Listing =>
    reading.listings?.get(resourceNameOf(kind)) ?? (partial.all(kind).length > 0 ? 'read' : 'unknown');
  const needed = [
    StorageClass,
    PersistentVolume,
    PersistentVolumeClaim,
    VolumeSnapshot,
    VolumeSnapshotClass,
    ...drivers.flatMap(({ doctor }) => doctor?.kinds ?? []),
  ];
  const complete = reading.listings !== undefined && needed.every((kind) => listing(kind) !== 'unknown');
  const cluster = complete ? new Cluster(reading.manifests, { drivers, operators, complete }) : partial;

  const waivers = policy.waiversFor(cluster, records);
  const ordinary = judge(cluster, { waivers });
  const errors = groupBy(
    ordinary.findings.filter(({ severity }) => severity === 'error'),
    ({ object }) => formatRef(object),
  );
  const errorsOn = (object: KubeObject): Finding[] => errors.get(labelOf(object)) ?? [];
  const unread = ESSENTIAL_KINDS.filter((kind) => listing(kind) !== 'read');
  const fromGit = new Set(intended?.cluster.objects);
  const collector = new Collector();
  for (const rule of rulesFor(drivers).doctorRules) {
    const live = collector.reportFor(rule, cluster, waivers);
    const inGit = collector.reportFor(rule, intended?.cluster ?? cluster, waivers);
    rule.check(
      { cluster, listing, errorsOn, schedulers: SCHEDULER_DOCTORS, intended },
      { ...live, problem: (problem) => (fromGit.has(problem.object) ? inGit : live).problem(problem) },
    );
  }
  const { findings, unchecked: undecided } = collector.verdict();
  const unchecked = [...(reading.unchecked ?? unread.map(absentFromDump)), ...ordinary.unchecked, ...undecided];
  // A waiver is written for a repository, so one that this cluster does not need is not reported.
  return { findings: policy.settle([...findings, ...ordinary.findings], []), unchecked, unread };
}

function absentFromDump({ name }: Kind): Unchecked {
  return {
    object: { kind: name, name: '*' },
    reason: 'The dump holds none. If the cluster has any, they were not judged.',
  };
}
