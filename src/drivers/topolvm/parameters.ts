import { z } from 'zod';
import { FS_TYPE } from '../../kubernetes/csi-parameters';
import { matching, oneOf, orEmpty, type Parameter } from '../../model/parameters/parameters';
import { parameterTable, type ParameterTable, type Row } from '../../model/parameters/table';
import { asText, checkedText } from '../../model/parameters/value-types';
import { text } from '../../formats/props/fields';
import { deviceClassKey, LEGACY_DRIVER, SOURCE, TOPOLVM_DRIVER } from './names';

const FILESYSTEMS = ['ext4', 'xfs', 'btrfs'] as const;

const filesystem = {
  value: orEmpty(oneOf(...FILESYSTEMS)),
  otherwise: { severity: 'warning', consequence: 'TopoLVM does not support it, so formatting or expansion may fail.' },
} satisfies Parameter;

type ClassRows = Record<'deviceClass' | 'lvcreateOptionClass', Row<string>> & {
  fsType: Row<(typeof FILESYSTEMS)[number]>;
};

const tableFor = (driver: string, otherName: string): ParameterTable<ClassRows> =>
  parameterTable<ClassRows>({
    source: SOURCE,
    // TopoLVM ignores a plain fstype, but external-provisioner reads it in any case.
    normalize: (key: string) => key.replace(/^fstype$/i, 'fstype'),
    unknown: { severity: 'warning', consequence: 'The driver ignores it.' },
    rows: {
      deviceClass: {
        key: deviceClassKey(driver),
        type: checkedText(
          orEmpty(matching(/^(?:[a-z\d][\w.-]{0,61})?[a-z\d]$/i, 'the name of a device class of lvmd')),
        ),
        meaning: "One of lvmd's device classes, which names a volume group and says whether volumes are thin.",
        default: "lvmd's default device class",
      },
      lvcreateOptionClass: {
        key: `${driver}/lvcreate-option-class`,
        type: asText(text),
        meaning: "One of lvmd's `lvcreate-option-classes`, such as for RAID.",
      },
      fsType: {
        key: FS_TYPE,
        type: asText(z.enum(FILESYSTEMS), filesystem.value),
        otherwise: filesystem.otherwise,
        meaning: 'The filesystem.',
        default: '"ext4"',
      },
    },
    keys: { fstype: { ...filesystem, hidden: true } },
    misplaced: Object.fromEntries(
      [deviceClassKey(otherName), 'device-class', 'deviceClass'].map((key) => [
        key,
        `rename it to "${deviceClassKey(driver)}". Until then, volumes go to the default device class.`,
      ]),
    ),
  });

export const classTable = tableFor(TOPOLVM_DRIVER, LEGACY_DRIVER);
export const legacyTable = tableFor(LEGACY_DRIVER, TOPOLVM_DRIVER);
