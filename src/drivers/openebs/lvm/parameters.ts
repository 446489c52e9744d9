import { z } from 'zod';
import { text } from '../../../formats/props/fields';
import { FS_TYPE } from '../../../kubernetes/csi-parameters';
import { parseQuantity } from '../../../kubernetes/quantity';
import { anyCase, lowerCase, oneOf, orEmpty, type ValueCheck } from '../../../model/parameters/parameters';
import { parameterTable } from '../../../model/parameters/table';
import { asSize, asText, checkedText, choiceOrEmpty, structured } from '../../../model/parameters/value-types';
import { compileGoRegExp } from '../../../text/go-regexp';
import { FILESYSTEMS, schedulerRow, UNKNOWN_KEY, volumeGroupIn, yesOrNo } from '../parameters';

const SOURCE = 'openebs/lvm-localpv pkg/driver/params.go';

const goPattern: ValueCheck = {
  expected: 'a regular expression that Go accepts, such as "^vg_data.*"',
  accepts(pattern) {
    try {
      compileGoRegExp(pattern);
      return true;
    } catch {
      return false;
    }
  },
};

const snapSize: ValueCheck = {
  expected: 'a percentage from 1% to 100%, or a size such as "10Gi"',
  accepts(value) {
    if (!value.endsWith('%')) return (parseQuantity(value) ?? 0) > 0;
    const percent = Number(value.slice(0, -1));
    return percent >= 1 && percent <= 100;
  },
};

export const classTable = parameterTable({
  source: SOURCE,
  normalize: lowerCase,
  unknown: UNKNOWN_KEY,
  rows: {
    volumeGroup: {
      key: 'volgroup',
      // The driver puts the name into a regular expression as it is.
      type: structured(
        z
          .string()
          .regex(/^[\w+.][\w+.-]*$/, 'must be the name of a volume group: letters, digits, "+", "_", "." and "-"'),
        { write: (name) => name.replace(/[+.]/g, '\\$&'), read: (volgroup) => volumeGroupIn({ volgroup }) },
      ),
      needed: (parameters) => anyCase(parameters, 'vgpattern') === undefined,
      otherwise: {
        severity: 'warning',
        consequence: 'Without it or "vgpattern", volumes take space from any group, the system\'s own included.',
      },
      whenMissing:
        'is required, or else "volumeGroupPattern": with neither, the driver takes space from any group, the system\'s own included',
      meaning: 'The volume group, which must exist on the nodes. Give this or `volumeGroupPattern`.',
    },
    volumeGroupPattern: {
      key: 'vgpattern',
      type: asText(text.refine(goPattern.accepts, `must be ${goPattern.expected}`), goPattern),
      applies: {
        when: (parameters) => volumeGroupIn(parameters) === undefined,
        because: '"volgroup" overrides it.',
        refusal: 'has no effect beside "volumeGroup". Remove one of them',
      },
      meaning: 'A Go regular expression for the volume groups to choose from. It is not anchored.',
    },
    thinProvision: {
      type: yesOrNo,
      meaning: 'Takes space only as it is written. Nodes need the kernel module `dm_thin_pool`. Restores need it too.',
      default: 'false',
    },
    shared: {
      type: yesOrNo,
      meaning: "Lets several pods on the volume's node mount it at once. The claim stays ReadWriteOnce.",
      default: 'false',
    },
    scheduler: schedulerRow('SpaceWeighted', 'CapacityWeighted', 'VolumeWeighted'),
    fsType: { type: choiceOrEmpty(FILESYSTEMS), meaning: 'The filesystem of each volume.', default: '"ext4"' },
    formatOptions: {
      type: asText(text),
      meaning: 'Further options for mkfs, as one string. Releases up to 1.5 ignore it.',
    },
  },
  keys: {
    [FS_TYPE]: { value: orEmpty(oneOf(...FILESYSTEMS)) },
    // Never read, but in nearly every upstream sample.
    storage: { hidden: true },
  },
  misplaced: {
    snapSize: 'move it to the VolumeSnapshotClass.',
    volumeGroup: 'rename it to "volgroup".',
  },
});

export const snapshotTable = parameterTable({
  source: SOURCE,
  normalize: lowerCase,
  unknown: UNKNOWN_KEY,
  rows: {
    snapSize: {
      type: asSize(checkedText(snapSize)),
      meaning: 'The space set aside for each snapshot: a percentage of its volume, or a size.',
      default: "the volume's size; a thin volume gets a thin snapshot",
    },
  },
});
