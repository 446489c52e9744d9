import type { Cluster } from '../../../model/cluster/cluster';
import { labelOf } from '../../../kubernetes/object';
import { ZONE } from '../../../model/tiers/tier-nodes';
import type { Problem, Rule, RuleInfo } from '../../../model/rules/rule';
import { sortedUnique } from '../../../text/order';
import { counted, listed } from '../../../text/phrases';
import { isBelow } from '../../../text/version';
import { everestSection, type EverestAddonProps } from '../section';
import { FEATURES, floorFor } from '../addon/features';
import { minorOf, releases, unmetFloor } from '../addon/releases';
import { flavorOf, LARGEST, loadOf } from '../addon/sizing';
import { figuresOf, USUAL_DISK_LIMIT } from '../addon/values';
import { METRICS_SINCE } from '../monitoring';
import { ADDON_PAGE, ZONE_LABEL } from '../names';
import { isDisk } from '../storage';
import { claimUses, classUses, volumeUses } from '../uses';
import { monitoringSection } from '../../../model/monitoring/props';

type AddonProblem = Omit<Problem, 'object'>;

/** No manifest shows the add-on, so these rules blame the platform that declares it. */
function addonRule(
  info: Omit<RuleInfo, 'source'>,
  problems: (addon: EverestAddonProps, cluster: Cluster) => Iterable<AddonProblem>,
): Rule {
  return {
    ...info,
    source: ADDON_PAGE,
    check(cluster, report) {
      const { platform } = cluster;
      const addon = everestSection.in(cluster);
      if (!platform || !addon) return;
      for (const problem of problems(addon, cluster)) report.problem({ ...problem, object: platform });
    },
  };
}

const VERSION_FIELD = ['everest', 'version'];

const unknownVersion = addonRule(
  {
    id: 'everest/unknown-addon-version',
    severity: 'warning',
    symptom: 'CCE finds no template for the add-on.',
    cause: "The version is not in the vendor's release history: mistyped, newer than this package, or left out of it.",
    fix: 'Use a version that the CCE console offers for the cluster, and waive this if it is one.',
  },
  function* ({ version }) {
    const all = releases();
    if (all.some((each) => each.version === version)) return;
    const below = all.find((each) => isBelow(each.version, version));
    const above = all.findLast((each) => isBelow(version, each.version));
    const nearest = [below, above].flatMap((each) => each?.version ?? []);
    yield {
      field: VERSION_FIELD,
      message: `Everest ${version} is not in the vendor's release history, so CCE may not offer it, and it cannot be checked against the cluster's version.`,
      fix: `confirm it in the CCE console, or use ${listed(nearest, 'or')}.`,
    };
  },
);

const clusterNotSupported = addonRule(
  {
    id: 'everest/cluster-not-supported',
    severity: 'error',
    symptom: 'CCE refuses to install or upgrade the add-on.',
    cause: 'Each release of the add-on runs on a range of cluster versions, and this cluster is outside it.',
    fix: 'Use a release that lists the cluster version.',
  },
  function* ({ version }, { platform }) {
    const all = releases();
    const release = all.find((each) => each.version === version);
    const declared = platform?.props.kubernetes?.version;
    if (!release || declared === undefined) return;
    const minor = minorOf(declared);
    if (release.clusters.includes(minor)) return;
    const newest = all.find(({ clusters }) => clusters.includes(minor));
    yield {
      field: VERSION_FIELD,
      message: `Everest ${version} runs on Kubernetes ${listed(release.clusters)}, so CCE will not install it on ${minor}.`,
      fix: newest
        ? `use ${newest.version}, the newest release listed for ${minor}.`
        : `check kubernetes.version: no listed release runs on ${minor}.`,
    };
  },
);

/** What a prop may say without asking for its feature. */
const NOT_IN_USE: readonly unknown[] = [undefined, false, 'preferred'];

const featureUnavailable = addonRule(
  {
    id: 'everest/feature-unavailable',
    severity: 'error',
    symptom: 'Claims fail, or a setting has no effect, although the manual describes it.',
    cause: 'The feature came with a later release of the add-on, or a later patch of the cluster.',
    fix: 'Upgrade to the version that the finding names, or do without the feature.',
  },
  function* (addon, cluster) {
    const kubernetes = cluster.platform?.props.kubernetes;
    const monitoring = monitoringSection.in(cluster);
    const uses = [...classUses(cluster), ...claimUses(cluster).values(), ...volumeUses(cluster)];
    for (const feature of FEATURES) {
      const floor = floorFor(feature, addon.version);
      const patch = kubernetes && unmetFloor(kubernetes.version, feature.clusters ?? []);
      const tooOld = isBelow(addon.version, floor);
      if (!tooOld && !patch) continue;
      const users = sortedUnique(
        uses.filter((use) => feature.usedBy?.(use, addon)).map(({ object }) => labelOf(object)),
      );
      if (feature.prop && !NOT_IN_USE.includes(addon[feature.prop])) users.push(`everest.${feature.prop}`);
      if (users.length === 0) continue;
      const lack = `has no support for ${feature.name}, so ${listed(users, 'and', 3)} will not work as written.`;
      if (tooOld) {
        yield {
          field: VERSION_FIELD,
          message: `Everest ${addon.version} ${lack}`,
          fix: `upgrade the add-on to ${floor} or later.`,
        };
      }
      if (patch) {
        yield {
          field: ['kubernetes', 'version'],
          message: `CCE ${kubernetes.version} ${lack}`,
          fix: `upgrade the cluster to ${patch} or later.`,
        };
      }
    }
    if (monitoring && uses.length > 0 && isBelow(addon.version, METRICS_SINCE)) {
      yield {
        field: VERSION_FIELD,
        severity: 'warning',
        message: `Everest ${addon.version} serves no metrics, so it gets no monitor and no alerts.`,
        fix: `upgrade the add-on to ${METRICS_SINCE} or later.`,
      };
    }
  },
);

const beyondSizing = addonRule(
  {
    id: 'everest/beyond-sizing-table',
    severity: 'warning',
    symptom: 'The controller is throttled or runs out of memory, and volumes are slow to attach.',
    cause: "The cluster is larger than any in the vendor's sizing table.",
    fix: 'Measure the controller, and set its resources yourself.',
  },
  function* (addon) {
    const { nodes, pvcs } = loadOf(addon);
    if ((nodes <= LARGEST.nodes && pvcs <= LARGEST.pvcs) || addon.controller?.cpu) return;
    yield {
      field: ['everest', nodes > LARGEST.nodes ? 'nodes' : 'pvcs'],
      message: `The vendor's sizing ends at ${LARGEST.nodes} nodes and ${LARGEST.pvcs} claims. Beyond that only the controller's memory is scaled, so its CPU may fall short.`,
      fix: 'measure it, and set everest.controller.cpu.',
    };
  },
);

const noDiskSlots = addonRule(
  {
    id: 'everest/no-disk-slots',
    severity: 'error',
    symptom: 'Pods with an EVS or DSS volume stay Pending on every node.',
    cause: 'The add-on reserves as many disk slots as a node has.',
    fix: 'Reserve fewer slots.',
  },
  function* (addon, cluster) {
    const { nodeDiskLimit } = addon;
    const { reservedDisks } = figuresOf(addon);
    const limit = nodeDiskLimit ?? USUAL_DISK_LIMIT;
    if (reservedDisks < limit || !classUses(cluster).some(({ storage }) => isDisk(storage))) return;
    yield {
      field: ['everest', 'numberOfReservedDisks'],
      severity: nodeDiskLimit === undefined ? 'warning' : 'error',
      message: `With ${reservedDisks} reserved, a node that can attach ${counted(limit, 'disk')} has no slot left, so pods with a disk stay Pending.`,
      fix: 'lower numberOfReservedDisks, or state what the nodes can attach in nodeDiskLimit.',
    };
  },
);

const tooFewZones = addonRule(
  {
    id: 'everest/too-few-zones',
    severity: 'warning',
    symptom: 'A pod of everest-csi-controller stays Pending.',
    cause: 'Required spreading allows one controller per zone, and its affinity leaves fewer zones than replicas.',
    fix: 'Spread with "balanced", or allow more zones.',
  },
  function* (addon) {
    const { replicas } = flavorOf(addon);
    const zones = addon.nodeMatchExpressions?.find(
      ({ key, operator }) => operator === 'In' && (key === ZONE || key === ZONE_LABEL),
    );
    const count = new Set(zones?.values).size;
    if (addon.zoneSpreading !== 'required' || !zones || count >= replicas) return;
    yield {
      field: ['everest', 'zoneSpreading'],
      message: `${replicas} controllers each need a zone of their own and may use ${counted(count, 'zone')}, so the rest stay Pending.`,
      fix: 'say zoneSpreading: balanced, or allow more zones.',
    };
  },
);

export const addonRules = [
  unknownVersion,
  clusterNotSupported,
  featureUnavailable,
  beyondSizing,
  noDiskSlots,
  tooFewZones,
];
