import { Node } from '../../../kubernetes/storage-kinds';
import type { Cluster } from '../../../model/cluster/cluster';
import { isFinal } from '../../../model/cluster/installation';
import { hasUnreadable, isLive } from '../../../model/cluster/provenance';
import { parseGoBool } from '../../../model/parameters/parameters';
import type { Rule } from '../../../model/rules/rule';
import { sortedUnique } from '../../../text/order';
import { listed, quoted } from '../../../text/phrases';
import { isPlaceholder } from '../../../text/placeholder';
import { didYouMean } from '../../../text/spelling';
import { LonghornNode } from '../kinds';
import { tagList } from '../parameters/value-types';
import { settingOf } from '../settings';
import { longhornClasses } from './classes';

const SELECTORS = [
  { key: 'nodeSelector', noun: 'node', tagsOf: ({ spec }: LonghornNode) => [spec?.tags ?? []] },
  {
    key: 'diskSelector',
    noun: 'disk',
    tagsOf: ({ spec }: LonghornNode) => Object.values(spec?.disks ?? {}).map(({ tags = [] }) => tags),
  },
] as const;

const unmatchedTags: Rule = {
  id: 'longhorn/unmatched-tags',
  severity: 'error',
  since: 2,
  symptom: 'Claims stay Pending with "specified node tag ... does not exist", or their replicas are never scheduled.',
  cause:
    "No Longhorn node or disk has the tags in the class's nodeSelector or diskSelector. It is a warning while Longhorn may have nodes that the input lacks.",
  fix: 'Correct the tag, or add it to the Longhorn nodes or disks.',
  source: 'longhorn/longhorn-manager api/volume.go and scheduler/replica_scheduler.go',
  check(cluster, report) {
    const nodes = cluster.all(LonghornNode);
    for (const { key, noun, tagsOf } of SELECTORS) {
      const carriers = nodes.flatMap(tagsOf);
      const known = sortedUnique(carriers.flat());
      for (const object of longhornClasses(cluster)) {
        const selector = object.parameters?.[key];
        // A selector with a space or an empty tag is an invalid parameter.
        if (!selector || !tagList.accepts(selector)) continue;
        const wanted = selector.split(',');
        if (carriers.some((tags) => wanted.every((tag) => tags.includes(tag)))) continue;
        if (nodes.length === 0 || [selector, ...known].some(isPlaceholder)) {
          report.unchecked(object, `The input does not show whether a Longhorn ${noun} is tagged ${quoted(selector)}.`);
          continue;
        }
        const isCertain = cluster.memo(showsAllTags);
        const absent = wanted.find((tag) => !known.includes(tag));
        const lack = absent
          ? `has the tag ${quoted(absent)}, which no Longhorn ${noun} in the input has`
          : `has the tags ${listed(wanted.map(quoted))}, and no Longhorn ${noun} in the input has them all`;
        report.problem({
          object,
          field: ['parameters', key],
          severity: isCertain ? 'error' : 'warning',
          message: `${key} ${lack}. ${isCertain ? 'No' : 'Unless another does, no'} claim of this class gets a working volume.`,
          fix: `correct ${key}, or tag the ${noun}s.${absent ? didYouMean(absent, known) : ''}`,
        });
      }
    }
  },
};

function showsAllTags(cluster: Cluster): boolean {
  const nodes = cluster.all(LonghornNode);
  if (hasUnreadable(cluster, LonghornNode) || !nodes.every((each) => isFinal(cluster, each))) return false;
  // Longhorn takes a new node's tags and disks from these annotations.
  const seedsTags = cluster
    .all(Node)
    .some(({ metadata }) =>
      Object.keys(metadata.annotations ?? {}).some((key) => key.startsWith('node.longhorn.io/default-')),
    );
  return nodes.every(isLive) || (cluster.complete && !seedsTags);
}

const conflictsWithSetting: Rule = {
  id: 'longhorn/conflicts-with-setting',
  severity: 'error',
  since: 2,
  symptom: 'The class applies cleanly, and then every claim fails.',
  cause:
    "One of Longhorn's global settings, which the input holds, rules the class out: its data engine is off, or the default data locality is strict-local and the class has several replicas.",
  fix: 'Change the setting, or the parameter that the finding names.',
  source: 'longhorn/longhorn-manager webhook/resources/volume/{mutator,validator}.go',
  check(cluster, report) {
    for (const object of longhornClasses(cluster)) {
      const { parameters = {} } = object;
      const fails = (key: string, message: string, fix: string): void =>
        report.problem({
          object,
          field: ['parameters', key],
          message: `${message} Every claim of this class fails.`,
          fix,
        });
      const engine = parameters.dataEngine || 'v1';
      if (parseGoBool(settingOf(cluster, `${engine}-data-engine`)) === false) {
        fails(
          'dataEngine',
          `The class uses the ${engine} data engine, and the setting ${engine}-data-engine is off.`,
          'turn the setting on, or change dataEngine.',
        );
      }
      if ('dataLocality' in parameters || parameters['dataLayout.type'] === 'sharded') continue;
      const replicas = Number(
        Number(parameters.numberOfReplicas ?? 0) === 0
          ? settingOf(cluster, 'default-replica-count', engine)
          : parameters.numberOfReplicas,
      );
      if (settingOf(cluster, 'default-data-locality') === 'strict-local' && replicas > 1) {
        fails(
          'numberOfReplicas',
          `The class has ${replicas} replicas and no dataLocality, and the setting default-data-locality is "strict-local", which allows one.`,
          'set dataLocality to "disabled" or "best-effort".',
        );
      }
    }
  },
};

export const installationRules = [conflictsWithSetting, unmatchedTags];
