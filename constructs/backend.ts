import { Lazy } from 'cdk8s';
import { Construct } from 'constructs';
import { objectName } from '../src/formats/props/fields';
import { problemsWith, PropsError, validated } from '../src/formats/props/validate';
import { pruneProtected } from '../src/kubernetes/gitops-annotations';
import { valueAt } from '../src/kubernetes/object';
import type { BackendContext, BackendType } from '../src/model/tiers/backend-type';
import { freeId, Inventory, pathOf } from './inventory';
import { withSizesAsText } from './sizes';

/**
 * An object on which tiers rest, such as a storage array's. `ApiObject.of(backend)` is that object.
 * Use a subclass, or pass the backend type of a driver of your own as `type`.
 */
export class Backend<Props extends object = object> extends Construct {
  constructor(scope: Construct, id: string, props: Props, type: BackendType<Props>) {
    const inventory = Inventory.of(scope);
    const place = pathOf(scope, id);
    const refuse = (message: string): never => {
      throw new PropsError(place, message);
    };

    const valid = validated(type.props, withSizesAsText(type.props, props ?? {}), place);
    const [badId] = problemsWith(objectName, id);
    if (badId)
      refuse([`a backend's id is its object's name, and ${badId.message}`, type.idAdvice ?? []].flat().join('. '));
    if (inventory.backends.has(id)) refuse(`there is already a backend "${id}". Give each its own name`);
    const context = (): BackendContext => ({
      id,
      platform: inventory.props,
      tiers: [...inventory.tiers.values()]
        .map(({ rendered }) => rendered)
        .filter(({ backends }) => backends.includes(id)),
    });
    const conflicts = [...(type.conflicts?.(valid, context()) ?? [])];
    if (conflicts.length > 0) throw new PropsError(place, conflicts);
    const protect = valueAt(valid, ['protect']) !== false;
    const { apiVersion, kind, metadata, ...body } = pruneProtected(type.render(valid, context()), protect);

    super(scope, freeId(scope, id, 'backend'));
    inventory.backends.set(id, { declared: { id, type: type.type, props: valid }, construct: this });

    // Its tiers do not exist yet.
    const withTiers = Object.keys(body).map((key) => [
      key,
      Lazy.any({ produce: () => valueAt(type.render(valid, context()), [key]) }),
    ]);
    this.node.defaultChild = inventory.emit(this, { apiVersion, kind, metadata, ...Object.fromEntries(withTiers) });
  }
}
