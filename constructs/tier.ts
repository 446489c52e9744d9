import { Construct } from 'constructs';
import { isDnsSubdomain } from '../src/kubernetes/names';
import { valueAt, type FieldPath } from '../src/kubernetes/object';
import { constructName } from '../src/model/tiers/construct-name';
import { renderTier, type RenderedTier } from '../src/model/tiers/render-tier';
import type { TierContext, TierType } from '../src/model/tiers/tier-type';
import { objectName } from '../src/formats/props/fields';
import { problemsWith, PropsError, validated } from '../src/formats/props/validate';
import { freeId, Inventory, pathOf } from './inventory';
import type { TierProps } from './props';
import { withSizesAsText } from './sizes';

/**
 * A StorageClass, with its snapshot class and whatever its volumes depend on. `ApiObject.of(tier)` is the class.
 * Use a subclass, or pass the `tier` of a driver of your own as `type`.
 */
export class Tier<Props extends TierProps = TierProps> extends Construct {
  /** What a claim's `storageClassName` must say. */
  readonly className: string;
  /** What a VolumeSnapshot's `volumeSnapshotClassName` must say; undefined without `snapshots`. */
  readonly snapshotClassName?: string;

  constructor(scope: Construct, id: string, props: Props, type: TierType<Props>) {
    const inventory = Inventory.of(scope);
    const place = pathOf(scope, id);
    const refuse = (field: FieldPath, message: string): never => {
      throw new PropsError(place, [{ field, message }]);
    };

    const backends = Array.from(inventory.backends.values(), ({ declared }) => declared);
    const render = (): RenderedTier => {
      const plain = withSizesAsText(type.props, withBackendIds(props ?? {}, type, inventory, refuse));
      const valid = validated(type.props, plain, place);
      const name = valid.name ?? id;
      const [badId] = isDnsSubdomain(String(name)) ? [] : problemsWith(objectName, name);
      if (badId)
        refuse([], `a tier's id is its class name, and ${badId.message}. Change it, or give the tier a "name"`);
      return renderTier(type, valid, { name, platform: inventory.props, drivers: inventory.drivers, refuse }, backends);
    };
    const rendered = inventory.common?.tier([type.type, id, props, type.restsOn && backends], render) ?? render();
    const { name } = rendered;
    const twin = inventory.tiers.get(name);
    if (twin)
      refuse(
        [],
        `the class name "${name}" is already taken by the tier ${twin.construct.node.path}. Give each tier its own`,
      );

    super(scope, freeId(scope, id, 'tier'));
    this.className = name;
    this.snapshotClassName = rendered.snapshotClassName;
    inventory.tiers.set(name, { rendered, construct: this });
    for (const object of rendered.objects) {
      const apiObject = inventory.emit(this, object);
      if (object === rendered.storageClass) this.node.defaultChild = apiObject;
    }
  }
}

/** Schemas hold plain data, so a backend that is given as a construct becomes its id. */
function withBackendIds(
  props: object,
  { restsOn }: TierType,
  { backends }: Inventory,
  refuse: TierContext['refuse'],
): object {
  const named = restsOn && valueAt(props, [restsOn.prop]);
  if (!restsOn || named === undefined) return props;
  const idOf = (backend: unknown): unknown =>
    Construct.isConstruct(backend)
      ? ([...backends.values()].find(({ construct }) => construct === backend)?.declared.id ??
        refuse(
          [restsOn.prop],
          `is ${backend.node.path}, which is not a ${constructName(restsOn.backend.type, 'Backend')} of this platform`,
        ))
      : backend;
  return { ...props, [restsOn.prop]: Array.isArray(named) ? named.map(idOf) : idOf(named) };
}
