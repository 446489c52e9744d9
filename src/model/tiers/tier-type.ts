import type { z } from 'zod';
import type { Cluster } from '../cluster/cluster';
import type { Driver } from '../driver';
import type { FieldPath, KubeObject, StringMap } from '../../kubernetes/object';
import type { BindingMode, StorageClass } from '../../kubernetes/storage-kinds';
import type { RestsOn } from './backend-type';
import type { TierProps } from './tier-props';
import type { CommonProps } from '../platform';

/** One kind of tier: its props, and the plain objects that they stand for. */
export interface TierType<Props extends TierProps = TierProps, BackendProps extends object = object> {
  /** Its `type` in a platform file. */
  readonly type: string;
  /** A strict schema over `tierShape`. It holds plain data, and has no defaults or transforms. */
  readonly props: z.ZodType<Props>;
  /** Set if it rests on backends. Their `type` is then valid in platform files too. */
  readonly restsOn?: RestsOn<BackendProps>;
  /**
   * Set if it takes any provisioner. A driver that is described later must then leave its classes as they are.
   * @internal
   */
  readonly anyProvisioner?: boolean;
  /** Depends on nothing but its arguments, so that no tier can change another's class. */
  render(props: Props, context: TierContext & BackendLookup<BackendProps>): TierOutput;
  /**
   * The reverse of `render`, for `import`: the typed props that an existing class stands for, or undefined if it has no
   * typed form. The importer adds the common props, and expresses what is left over as raw `parameters`.
   */
  adopt?(storageClass: StorageClass, cluster: Cluster): Partial<Props> | undefined;
}

export interface TierContext {
  /** The name of the class. */
  readonly name: string;
  /** The platform's props. A driver reads its own with `section.of(platform)`. */
  readonly platform: CommonProps;
  readonly drivers: readonly Driver[];
  /** Refuses props that the schema alone cannot judge. The message completes a sentence that starts with the field. */
  refuse(field: FieldPath, message: string): never;
}

export interface BackendLookup<BackendProps> {
  /** The props of a backend that the tier names in `restsOn.prop`. */
  backend(id: string): BackendProps;
}

/** A value that is undefined is left out, and any other becomes a string. */
export type DerivedParameters = Readonly<Record<string, string | number | boolean | undefined>>;

/** What a tier derives. The user's explicit props are laid over it. */
export interface TierOutput {
  readonly provisioner: string;
  readonly parameters?: DerivedParameters;
  readonly annotations?: StringMap;
  /** Unlike the rest, these are final: a driver that sets them has merged the user's in. */
  readonly mountOptions?: readonly string[];
  readonly allowedTopologies?: TierProps['allowedTopologies'];
  readonly reclaimPolicy?: TierProps['reclaimPolicy'];
  /** These two are needed only where the driver's capabilities do not give the right default. */
  readonly volumeBindingMode?: BindingMode;
  readonly allowVolumeExpansion?: boolean;
  readonly snapshotParameters?: DerivedParameters;
  /** The parameters of each VolumeAttributesClass, by its name. */
  readonly attributeClasses?: Readonly<Record<string, StringMap>>;
  /** Set if `objects` carry out `snapshots.schedule`, so that SnapScheduler is not needed. */
  readonly ownSchedule?: boolean;
  /** Whether the provisioner is a CSI driver, where the user had to say. */
  readonly csi?: boolean;
  /** What the tier's volumes depend on, such as pools. They stay when it is retired. Tiers may share identical ones. */
  readonly objects?: readonly KubeObject[];
}
