import { FS_TYPE } from '../../../kubernetes/csi-parameters';
import type { EverestAddonProps } from '../section';
import { takesIops } from '../disk-types';
import { KEY } from '../names';
import { isDisk, isShared } from '../storage';
import type { Use } from '../uses';
import { RESERVED_DISKS } from './values';

export interface Feature {
  readonly name: string;
  /** The first release that has it; one for each major version, where it came to both. */
  readonly since: readonly [string, ...string[]];
  /** The first cluster patch that has it, for each minor version that needs one. */
  readonly clusters?: readonly string[];
  /** Whether a class, a claim or a volume uses it. */
  usedBy?(use: Use, addon: EverestAddonProps): boolean;
  /** The add-on's prop that turns it on. */
  readonly prop?: keyof EverestAddonProps;
}

const has =
  (key: string, ...values: readonly string[]) =>
  ({ settings: { [key]: value } }: Use): boolean =>
    value !== undefined && (values.length === 0 || values.includes(value));

export const FEATURES: readonly Feature[] = [
  { name: 'SFS Turbo subdirectories by class', since: ['1.1.13'], usedBy: has(KEY.volumeAs, 'subpath') },
  {
    name: 'mount options on shared storage',
    since: ['1.2.8'],
    usedBy: ({ storage, mountOptions }) => isShared(storage) && mountOptions.length > 0,
  },
  { name: 'an OBS Secret per volume', since: ['1.2.8'], usedBy: has(KEY.secretName) },
  { name: 'ESSD and GPSSD disks', since: ['1.2.27'], usedBy: has(KEY.diskType, 'ESSD', 'GPSSD') },
  { name: 'enterprise projects', since: ['1.2.33'], usedBy: has(KEY.enterpriseProjectId) },
  {
    name: 'keep-original-ownership',
    since: ['1.2.63', '2.1.2'],
    usedBy: ({ mountOptions }) => mountOptions.includes('keep-original-ownership'),
  },
  { name: 'zone spreading', since: ['1.2.78', '2.1.30'], prop: 'zoneSpreading' },
  { name: 'SFS 3.0', since: ['2.0.9'], usedBy: has(KEY.sfsVersion, 'sfs3.0') },
  { name: 'local volumes', since: ['2.1.23'], clusters: ['v1.21.2-r0'], usedBy: ({ storage }) => storage === 'local' },
  { name: 'disk tags', since: ['2.1.39'], usedBy: has(KEY.tags) },
  { name: 'xfs', since: ['2.3.2'], usedBy: has(FS_TYPE, 'xfs') },
  { name: 'reserved disk slots', since: [RESERVED_DISKS.since], prop: 'numberOfReservedDisks' },
  { name: 'SFS Turbo subdirectories by claim', since: ['2.3.23'], usedBy: has(KEY.volumeAs, 'absolute-path') },
  { name: 'GPSSD2 and ESSD2 disks', since: ['2.4.4'], usedBy: ({ settings }) => takesIops(settings[KEY.diskType]) },
  {
    name: 'DSS',
    since: ['2.4.5'],
    clusters: ['v1.21.15-r0', 'v1.23.14-r0', 'v1.25.9-r0', 'v1.27.6-r0', 'v1.28.4-r0', 'v1.29.1-r0'],
    usedBy: ({ storage }) => storage === 'dss',
  },
  {
    name: 'volume name prefixes',
    since: ['2.4.15'],
    clusters: ['v1.23.14-r0', 'v1.25.9-r0', 'v1.27.6-r0', 'v1.28.4-r0'],
    usedBy: has(KEY.namePrefix),
  },
  { name: 'SFS Turbo directory quotas', since: ['2.4.73'], usedBy: has(KEY.dirQuota, 'true') },
  {
    name: 'the refresh of OBS keys',
    since: ['2.4.150'],
    clusters: [
      'v1.25.16-r30',
      'v1.27.16-r30',
      'v1.28.15-r20',
      'v1.29.13-r0',
      'v1.30.10-r0',
      'v1.31.6-r0',
      'v1.32.1-r0',
    ],
    prop: 'enableAkskRefresh',
  },
  {
    name: 'mount options on disks',
    since: ['2.4.153'],
    usedBy: ({ storage, mountOptions }) => isDisk(storage) && mountOptions.length > 0,
  },
  {
    name: 'the refresh of OBS keys under s3fs',
    since: ['2.4.165'],
    usedBy: ({ settings }, addon) => addon.enableAkskRefresh === true && settings[FS_TYPE] === 's3fs',
  },
];

/** The release that a user of this version needs at least. */
export function floorFor({ since }: Feature, version: string): string {
  return since.findLast((floor) => parseInt(floor) <= parseInt(version)) ?? since[0];
}
