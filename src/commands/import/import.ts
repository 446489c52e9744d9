import { Cluster } from '../../model/cluster/cluster';
import type { Difference } from '../../model/rules/change-rule';
import { differencesBetween } from '../../model/changes/compare';
import type { Driver } from '../../model/driver';
import { pruneProtected } from '../../kubernetes/gitops-annotations';
import { formatRef, type KubeObject } from '../../kubernetes/object';
import type { Finding } from '../../model/rules/rule';
import { LATEST_RULESET } from '../../model/rules/ruleset';
import type { Waiver } from '../../model/rules/waivers';
import { importAttributeClasses } from './attribute-classes';
import { classesToImport } from './candidates';
import type { Draft } from '../../model/import/draft';
import { Account } from './ledger';
import { importSnapshotClasses } from './snapshots';
import { importTier, inOrder } from './tiers';
import { given } from '../../model/import/trimming';
import { FEATURES } from '../../registry/features';
import { importVolumes } from './volumes';

const INHERITED = 'The original had this fault when it was imported. Mend it, and remove this waiver.';

/** Synthesizes a draft in memory. There are no objects while a finding is an error. */
export type Render = (draft: Draft) => { objects: readonly KubeObject[]; findings: readonly Finding[] };

export interface Original {
  readonly taken: Iterable<KubeObject>;
  readonly drivers: readonly Driver[];
  /** The waivers of a generated folder. Those that still excuse something are kept. */
  readonly earlier: readonly Waiver[];
}

export interface Proof {
  /** The draft, with a waiver for each error. */
  readonly draft: Draft;
  /** What is wrong with the original, and so with the platform. */
  readonly findings: readonly Finding[];
  /** What the platform would change. Anything here is a failure of `import`. */
  readonly differences: readonly Difference[];
}

/** The platform that a cluster's classes, snapshot classes and backends stand for. */
export function draftPlatform(cluster: Cluster, name: string): { draft: Draft; account: Account } {
  const account = new Account();
  const classes = classesToImport(cluster, account);
  const adopted = new Map(cluster.drivers.map((driver) => [driver, driver.adoptBackends?.(classes, cluster, account)]));
  const all = [...adopted.values()].filter((each) => each !== undefined);

  const found = classes.flatMap((storageClass) => {
    const driver = cluster.driverOf(storageClass);
    return importTier(storageClass, driver && adopted.get(driver), cluster, account) ?? [];
  });
  const ordered = all.reduce((sorted, { tiers }) => inOrder(sorted, [...(tiers?.keys() ?? [])]), found);
  const { tiers: withSnapshots, snapshotClasses } = importSnapshotClasses(ordered, cluster, account);
  const { tiers: withAttributes, attributeClasses } = importAttributeClasses(withSnapshots, cluster, account);
  const tiers = importVolumes(withAttributes, cluster, account);
  const sections = FEATURES.flatMap((feature) => Object.entries(feature.adopt?.(tiers, cluster, account) ?? {}));

  const draft: Draft = {
    cluster: name,
    props: {
      ruleset: LATEST_RULESET,
      ...Object.fromEntries(sections),
      ...given({ snapshotClasses, attributeClasses }),
    },
    backends: all.flatMap(({ backends }) => backends),
    tiers: tiers.map(({ type, props, rendered, doubt }) => ({
      id: rendered.name,
      type: type.type,
      props,
      backendProp: type.restsOn?.prop,
      doubt,
    })),
  };
  return { draft, account };
}

/** Renders the draft, waives the errors that it has inherited, and compares the result with what was taken. */
export function prove(draft: Draft, { taken, drivers, earlier }: Original, render: Render): Proof {
  const first = render(draft);
  const waivers = waiversFor(first.findings, earlier);
  const waived = waivers.length > 0 ? { ...draft, props: { ...draft.props, waivers } } : draft;
  const { objects } = waived === draft ? first : render(waived);

  // Protecting both sides alike hides prune protection, and nothing else. No class is ever given it.
  const side = (some: Iterable<KubeObject>): Cluster =>
    new Cluster(
      [...some].map((object) => ({ object: pruneProtected(object, !object.kind.endsWith('Class')), source: {} })),
      { drivers },
    );
  const guesses = new Set(draft.backends.map(({ stoppedBy }) => stoppedBy));
  const kept = waivers.filter((waiver) => !guesses.has(waiver.rule) || earlier.includes(waiver));
  return {
    draft: kept.length > 0 ? { ...draft, props: { ...draft.props, waivers: kept } } : draft,
    findings: first.findings.filter(({ rule }) => !guesses.has(rule)),
    differences: differencesBetween(side(taken), side(objects)),
  };
}

function waiversFor(findings: readonly Finding[], earlier: readonly Waiver[]): Waiver[] {
  const key = ({ rule, object }: Omit<Waiver, 'reason'>): string => `${rule} ${object}`;
  const written = new Map(earlier.map((waiver) => [key(waiver), waiver]));
  const waivers = findings.flatMap(({ rule, object, severity }) => {
    const subject = { rule, object: formatRef(object) };
    const own = written.get(key(subject)) ?? written.get(key({ rule, object: `${object.kind}/${object.name}` }));
    return own ?? (severity === 'error' ? { ...subject, reason: INHERITED } : []);
  });
  return [...new Map(waivers.map((waiver) => [key(waiver), waiver])).values()];
}
