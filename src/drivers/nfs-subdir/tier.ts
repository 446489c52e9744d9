import { documented } from '../../formats/props/documented';
import { cannot, provisionerName } from '../../formats/props/fields';
import { tableTier } from '../../model/parameters/table-tier';
import { TIER_TYPE, USUAL_NAMES } from './names';
import { classTable } from './parameters';

const plainTier = tableTier({
  type: TIER_TYPE,
  provisioner: '',
  parameters: classTable,
  props: {
    provisioner: documented(
      provisionerName,
      "The name that the provisioner was installed under: `PROVISIONER_NAME` in its Deployment, or the chart's `storageClass.provisionerName`.",
    ),
    allowVolumeExpansion: documented(
      cannot('the provisioner does not expand volumes'),
      'Its volumes have no size limit, and cannot be expanded.',
    ),
    snapshots: documented(cannot('the provisioner is no CSI driver'), 'Its volumes have no snapshots.'),
  },
});

export const nfsSubdirTier: typeof plainTier = {
  ...plainTier,
  render(props, context) {
    const { provisioner } = props;
    const other = context.drivers.find((driver) => driver.serves(provisioner));
    if (other && !USUAL_NAMES.test(provisioner)) context.refuse(['provisioner'], `is the name of ${other.title}`);
    return { ...plainTier.render(props, context), provisioner };
  },
  adopt: (storageClass, cluster) => ({
    provisioner: storageClass.provisioner,
    ...plainTier.adopt?.(storageClass, cluster),
  }),
};
