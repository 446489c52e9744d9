import { Lazy } from 'cdk8s';
import { Construct } from 'constructs';
import { readBackend } from '../../src/drivers/trident/backend';
import { tridentBackendProps, type TridentBackendProps } from '../../src/drivers/trident/backend-props';
import { backendConflicts } from '../../src/drivers/trident/conflicts';
import { renderBackend } from '../../src/drivers/trident/render-backend';
import { tierPoolsOn, TRIDENT } from '../../src/drivers/trident/tier-pool';
import { objectName } from '../../src/schema/fields';
import { problemsWith, PropsError, validated } from '../../src/schema/validate';
import { freeId, Inventory, pathOf } from '../inventory';

export type BackendDriver = TridentBackendProps['driver'];

/** A TridentBackendConfig. Each tier on it adds a virtual pool, in the order in which the tiers are created. */
export class TridentBackend<Driver extends BackendDriver = BackendDriver> extends Construct {
  /** What Trident and pool lists call the backend. */
  readonly backendName: string;
  /** Decides which settings its tiers may have. */
  readonly driver: Driver;

  constructor(scope: Construct, id: string, props: TridentBackendProps & { readonly driver: Driver }) {
    const inventory = Inventory.of(scope);
    const place = pathOf(scope, id);
    const refuse = (message: string): never => {
      throw new PropsError(place, [{ field: [], message }]);
    };

    const valid = validated(tridentBackendProps, props ?? {}, place);
    const [badId] = problemsWith(objectName, id);
    if (badId)
      refuse(
        `a backend's id is its object's name, and ${badId.message}. Trident's own name for it can be given as "backendName"`,
      );
    if (inventory.backends.has(id)) refuse(`there is already a backend "${id}". Give each its own name`);
    const object = renderBackend(id, valid, inventory.props);
    const conflicts = [...backendConflicts(valid, readBackend(object))];
    if (conflicts.length > 0) throw new PropsError(place, conflicts);

    super(scope, freeId(scope, id, 'backend'));
    this.backendName = valid.backendName ?? id;
    this.driver = props.driver;
    inventory.backends.set(id, { id, type: TRIDENT, props: valid, construct: this });

    // Its tiers do not exist yet.
    const produce = (): unknown => {
      const tiers = [...inventory.tiers.values()].map(({ rendered }) => rendered);
      return renderBackend(id, valid, inventory.props, tierPoolsOn(id, tiers)).spec;
    };
    inventory.emit(this, { ...object, spec: Lazy.any({ produce }) });
  }
}
