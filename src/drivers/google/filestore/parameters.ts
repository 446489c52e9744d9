import { z } from 'zod';
import { documented, optional } from '../../../formats/props/documented';
import { text } from '../../../formats/props/fields';
import { cidr, isCidr } from '../../../formats/props/network-fields';
import { parseQuantity } from '../../../kubernetes/quantity';
import { attributeTable } from '../../../model/parameters/attribute-table';
import {
  anyCase,
  CLAIMS_REFUSED,
  integer,
  lowerCase,
  nonEmpty,
  oneOf,
  oneOfAnyCase,
  type Outcome,
} from '../../../model/parameters/parameters';
import { parameterTable, type Row } from '../../../model/parameters/table';
import { asSize, asText, choice, presence, structured, type ValueType } from '../../../model/parameters/value-types';
import { hasVariable } from '../../../text/placeholder';
import { kmsKey, resourceLabels, resourceTags } from '../values';
import { REPOSITORY, SOURCE } from './names';
import { BASIC_TIERS, isMultishare, isSharePool, SERVICE_TIERS, serviceTierOf } from './service-tiers';

const PRIVATE_ACCESS = 'PRIVATE_SERVICE_ACCESS';
const SHARE_SIZES = ['128Gi', '256Gi', '512Gi', '1024Gi', '1Ti'] as const;
const LEFT_TO_CLOUD: Outcome = {
  severity: 'warning',
  consequence: 'The driver passes it on, and Filestore may refuse the instance.',
};

export const protocol = choice(['NFS_V3', 'NFS_V4_1']);

const multishareOnly: Row['conflicts'] = (_, parameters) =>
  isMultishare(parameters) ? undefined : { reason: 'needs "multishare"', fix: 'set that to true, or remove this.' };

const exportOption = z.strictObject({
  accessMode: optional(z.enum(['READ_WRITE', 'READ_ONLY']), 'What these clients may do.'),
  ipRanges: documented(z.array(text).min(1), 'The addresses or networks of the clients.'),
  squashMode: optional(z.enum(['NO_ROOT_SQUASH', 'ROOT_SQUASH']), 'Whether root becomes the anonymous user.'),
  anonUid: optional(z.number().int().min(0), "The anonymous user's ID."),
  anonGid: optional(z.number().int().min(0), "The anonymous group's ID."),
});

export const classTable = parameterTable({
  source: SOURCE,
  when: (parameters) => !isSharePool(parameters),
  normalize: lowerCase,
  unknown: CLAIMS_REFUSED,
  rows: {
    serviceTier: {
      key: 'tier',
      type: choice(SERVICE_TIERS, oneOfAnyCase(...SERVICE_TIERS)),
      otherwise: LEFT_TO_CLOUD,
      meaning:
        'The service tier. Each claim is an instance, of at least 100Gi (`standard`, `basic_hdd`, `regional`), 1Ti (`zonal`, `enterprise`), 2.5Ti (`premium`, `basic_ssd`) or 10Ti (`high_scale_ssd`).',
      default: '"standard", or "enterprise" with `multishare`',
      conflicts(value, parameters) {
        if (hasVariable(value) || value === 'enterprise') return undefined;
        if (isMultishare(parameters)) return { reason: 'must be "enterprise" for multishare', fix: 'set that.' };
        if (value === 'regional' || !/^(?:regional|enterprise)$/i.test(value)) return undefined;
        const reason = 'is not in lower case, so the driver asks for the instance in a zone, and not in a region';
        return { reason, fix: `write "${value.toLowerCase()}".`, outcome: LEFT_TO_CLOUD };
      },
    },
    network: { type: asText(text), meaning: 'The VPC network of each instance.', default: '"default"' },
    connectMode: {
      key: 'connect-mode',
      type: choice(['DIRECT_PEERING', PRIVATE_ACCESS] as const),
      meaning: 'How the instances join the network.',
      default: '"DIRECT_PEERING"',
    },
    reservedIpv4Cidr: {
      key: 'reserved-ipv4-cidr',
      type: asText(cidr),
      meaning: 'The network from which the instances get their addresses, under direct peering.',
      applies: {
        when: (parameters) => anyCase(parameters, 'connect-mode') !== PRIVATE_ACCESS,
        because: `The driver does not read it under ${PRIVATE_ACCESS}.`,
      },
    },
    reservedIpRange: {
      key: 'reserved-ip-range',
      type: asText(text),
      meaning: 'The name of the allocated address range, under private service access.',
      applies: {
        when: (parameters) => anyCase(parameters, 'connect-mode') === PRIVATE_ACCESS,
        because: `The driver reads it only under ${PRIVATE_ACCESS}.`,
      },
      conflicts: (value, parameters) =>
        isCidr(value) && anyCase(parameters, 'connect-mode') === PRIVATE_ACCESS
          ? { reason: 'cannot be a CIDR', fix: "give the allocated range's name." }
          : undefined,
    },
    protocol: {
      type: protocol,
      otherwise: { severity: 'warning', consequence: 'The driver silently uses NFS version 3.' },
      meaning: 'The NFS version. A driver without `--feature-nfs-v4` always uses 3.',
      default: '"NFS_V3"',
      conflicts: (value, parameters) =>
        value === 'NFS_V4_1' && BASIC_TIERS.some((each) => each === serviceTierOf(parameters))
          ? { reason: 'cannot be NFS_V4_1 on a basic service tier', fix: 'use zonal, regional or enterprise.' }
          : undefined,
    },
    kmsKey: {
      key: 'instance-encryption-kms-key',
      type: kmsKey,
      otherwise: LEFT_TO_CLOUD,
      meaning: 'The Cloud KMS key that encrypts each instance.',
      default: "Google's own key",
    },
    nfsExportOptions: {
      key: 'nfs-export-options-on-create',
      type: structured(z.array(exportOption).min(1), {
        // The driver reads the two IDs only as JSON strings.
        write: (options) =>
          JSON.stringify(options, (_, each: unknown) => (typeof each === 'number' ? `${each}` : each)),
      }),
      meaning: 'Who may mount each instance, and how.',
    },
    multishare: {
      type: { ...presence, check: oneOfAnyCase('true') },
      meaning: 'Packs claims as shares onto enterprise instances, so that small ones need no instance each.',
      default: 'false',
    },
    instanceLabel: {
      key: 'instance-storageclass-label',
      type: asText(text, nonEmpty),
      needed: isMultishare,
      requiredWhen: 'for multishare',
      otherwise: {
        severity: 'warning',
        consequence: "Every claim fails, unless the driver's webhook runs and fills in the class's name.",
      },
      meaning: 'Marks the multishare instances that belong to this class.',
      conflicts: multishareOnly,
    },
    maxVolumeSize: {
      key: 'max-volume-size',
      type: asSize(
        choice(SHARE_SIZES, {
          ...oneOf(...SHARE_SIZES),
          accepts: (value) => SHARE_SIZES.some((each) => parseQuantity(each) === parseQuantity(value)),
        }),
      ),
      meaning: 'The largest share. The smaller it is, the more shares fit on an instance.',
      default: '"1024Gi"',
      conflicts: multishareOnly,
    },
    instanceLabels: { key: 'labels', type: resourceLabels, meaning: 'Google Cloud labels of each instance.' },
    resourceTags: {
      key: 'resource-tags',
      type: resourceTags,
      meaning: 'Tags of each instance, as `parent/key/value`.',
    },
  },
  keys: { 'mount-options': {}, 'share-pool': { hidden: true } },
  misplaced: {
    location: 'use allowedTopologies.',
    zone: 'use allowedTopologies.',
    type: 'rename it to "tier".',
  },
});

export const snapshotTable = parameterTable({
  source: `${REPOSITORY} pkg/util/util.go`,
  unknown: { severity: 'warning', consequence: 'The driver passes over it.' },
  rows: {
    location: { type: asText(text), meaning: 'The region that keeps the backups.', default: "the instance's region" },
    backupLabels: { key: 'labels', type: resourceLabels, meaning: 'Google Cloud labels of each backup.' },
    resourceTags: { key: 'resource-tags', type: resourceTags, meaning: 'Tags of each backup.' },
  },
  keys: { type: { required: true, value: oneOf('backup') } },
});

function hundreds(min: number, max: number): ValueType<number> {
  const range = integer(min, max);
  return structured(z.number().min(min).max(max).multipleOf(100), {
    check: {
      expected: `a multiple of 100 from ${min} to ${max}`,
      accepts: (value) => range.accepts(value) && Number(value) % 100 === 0,
    },
    write: String,
    read: Number,
  });
}

export const attributes = attributeTable({
  source: `${REPOSITORY} pkg/csi_driver/utils.go`,
  unknown: { severity: 'warning', consequence: 'The driver passes over it.' },
  rows: {
    maxIops: { key: 'max-iops', type: hundreds(2000, 750_000), meaning: 'The IOPS of the instance.' },
    maxIopsPerTb: {
      key: 'max-iops-per-tb',
      type: hundreds(3000, 17_000),
      meaning: 'The IOPS for each TiB: 4000 to 17000 under 10Ti, and 3000 to 7500 from there.',
      conflicts: (_, parameters) =>
        'max-iops' in parameters ? { reason: 'cannot go with "max-iops"', fix: 'keep one of them.' } : undefined,
    },
  },
  conflictsOnClass: (settings, classParameters) =>
    serviceTierOf(classParameters) === 'zonal' && Number(settings['max-iops']) > 166_000
      ? [{ key: 'max-iops', reason: 'is more than a zonal instance has', fix: 'use at most 166000.' }]
      : [],
});
