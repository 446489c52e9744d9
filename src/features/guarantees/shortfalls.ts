import type { AccessMode } from '../../kubernetes/storage-kinds';
import type { Capabilities, Limit } from '../../model/driver';
import type { Guarantees } from '../../model/tiers/guarantees';
import type { ClassPromises } from '../../rules/fleet/class-promises';
import { listed } from '../../text/phrases';

/** A guarantee that a class does not keep, or is not known to. */
export interface Shortfall {
  readonly key: keyof Guarantees;
  /** Follows "guarantees". */
  readonly what: string;
  readonly isCertain: boolean;
  /** Follows "because". */
  readonly because: string;
  /** What would keep it, in the imperative. */
  readonly remedy: string;
}

interface Subject extends ClassPromises {
  readonly capabilities: Capabilities;
  readonly title: string;
}

type Gap = Pick<Shortfall, 'isCertain' | 'because' | 'remedy'>;

export function shortfallsOf(promises: ClassPromises): Shortfall[] {
  const {
    cluster,
    storageClass,
    driver,
    guarantees: { accessModes = [], snapshots, expansion, encrypted, survives } = {},
  } = promises;
  const subject = {
    ...promises,
    capabilities: cluster.capabilitiesOf(storageClass),
    title: cluster.driverOf(storageClass)?.title ?? driver,
  };
  const named = (key: Shortfall['key'], what: string, found: Gap | false | undefined): Shortfall[] =>
    found ? [{ key, what, ...found }] : [];
  return [
    ...accessModes.flatMap((mode) => named('accessModes', mode, modeGap(subject, mode))),
    ...named('snapshots', 'snapshots', snapshots && snapshotGap(subject)),
    ...named('expansion', 'expansion', expansion && expansionGap(subject)),
    ...named('encrypted', 'encryption', encrypted && encryptionGap(subject)),
    ...named('survives', `that data survives the loss of a ${survives}`, survives && survivalGap(subject, survives)),
  ];
}

/** The driver's own words win, since they name the setting in the way. */
function gap(isCertain: boolean, limit: Limit | undefined, because: string, instead: string): Gap {
  return { isCertain, because: limit?.because ?? because, remedy: `use ${limit?.instead ?? instead}` };
}

function modeGap({ capabilities, title }: Subject, mode: AccessMode): Gap | undefined {
  const { accessModes, undecidedModes, volumes, limitedBy } = capabilities;
  const offered = volumes === false ? [] : accessModes?.Filesystem;
  if (offered?.includes(mode)) return undefined;
  const limit = limitedBy?.[`${mode} Filesystem`];
  const instead =
    mode === 'ReadWriteMany' ? 'a shared filesystem, such as CephFS or NFS' : `a driver that offers ${mode}`;
  if (!offered || (!limit && undecidedModes?.Filesystem?.includes(mode)))
    return gap(false, undefined, `it is not known whether ${title} offers it`, instead);
  const only = offered.length > 0 ? `only ${listed(offered)} for a filesystem` : 'no filesystem volumes';
  return gap(true, limit, `${title} offers ${only}`, instead);
}

function snapshotGap({ capabilities, title, cluster, snapshots, driver, guarantees }: Subject): Gap | undefined {
  const instead = 'a driver with CSI snapshots';
  if (capabilities.snapshots === false)
    return gap(true, capabilities.limitedBy?.snapshots, `${title} takes no CSI snapshots`, instead);
  const mode = guarantees?.accessModes?.find((each) => capabilities.modesWithoutSnapshots?.includes(each));
  if (mode)
    return gap(true, undefined, `${title} takes none of ${mode} volumes`, 'a tier of its own for each of the two');
  if (!snapshots) {
    return {
      // A platform can name a class that exists elsewhere, so its silence is an answer.
      isCertain: cluster.complete || cluster.platform !== undefined,
      because: `there is no snapshot class for ${driver}`,
      remedy: cluster.platform
        ? 'give the tier "snapshots: true", or name a class in snapshots.existing'
        : 'add a VolumeSnapshotClass',
    };
  }
  return capabilities.snapshots
    ? undefined
    : gap(false, undefined, `it is not known whether ${title} takes them`, instead);
}

function expansionGap({ capabilities, title, expansion }: Subject): Gap | undefined {
  const instead = 'a driver that expands volumes';
  if (capabilities.expansion === false)
    return gap(true, capabilities.limitedBy?.expansion, `${title} cannot expand volumes`, instead);
  if (!expansion)
    return { isCertain: true, because: 'the class does not allow it', remedy: 'set allowVolumeExpansion to true' };
  return capabilities.expansion
    ? undefined
    : gap(false, undefined, `it is not known whether ${title} can expand volumes`, instead);
}

function encryptionGap({ capabilities: { encrypted, limitedBy } }: Subject): Gap | undefined {
  if (encrypted) return undefined;
  const because =
    encrypted === false ? 'the class does not encrypt' : 'the class does not show whether its storage encrypts';
  return gap(encrypted === false, limitedBy?.encrypted, because, 'a class that turns encryption on');
}

const LOSSES = ['nothing', 'node', 'zone'];

function survivalGap({ capabilities, title }: Subject, wanted: 'node' | 'zone'): Gap | undefined {
  // Data that only one node reaches goes with that node, whatever the driver.
  const { reach, survives = reach === 'node' ? 'nothing' : undefined, maySurviveMore, limitedBy } = capabilities;
  if (survives && LOSSES.indexOf(survives) >= LOSSES.indexOf(wanted)) return undefined;
  const isCertain = survives !== undefined && !maySurviveMore;
  const because = isCertain
    ? `${title} ${survives === 'node' ? 'can keep all copies in one zone' : 'keeps a volume on one node'}`
    : 'the class does not show where its storage keeps copies';
  return gap(isCertain, limitedBy?.survives, because, `storage that is replicated across ${wanted}s`);
}
