import { toYaml } from '../../formats/yaml/write';
import { isRecord, withValueAt, type KubeObject, type Manifest } from '../../kubernetes/object';
import { syncPolicyOf, withSyncPolicy } from '../../kubernetes/sync-policy';
import { Value } from '../../model/charts/value';
import { isLive } from '../../model/cluster/provenance';
import { OPERATOR_SETTINGS } from '../../registry/operators';
import { manifestOf } from './made';
import type { Neighbours } from './neighbours';
import { valuesInText } from './written-values';

/** A ConfigMap, and what an operator makes of it. It keeps only the settings that those objects do not show. */
export function withOperatorObjects(manifest: Manifest, neighbours: Neighbours): Manifest[] {
  const { object, source } = manifest;
  const { name, namespace } = object.metadata;
  const settings = OPERATOR_SETTINGS.find(
    (each) => each.name === name && each.namespace === (namespace ?? each.namespace),
  );
  // The objects that were made from a live one are in the dump themselves.
  if (!settings || isLive(object)) return [manifest];
  const field = ['data', settings.key];
  const { value, locate } = valuesInText(manifest, field, () => neighbours.filesOf(manifest));
  if (!isRecord(value)) return [manifest];

  const values = new Value(value);
  const sync = syncPolicyOf(object);
  const made = settings.objects(values).flatMap((each) => manifestOf(each, locate) ?? []);
  const rest = withValueAt(object, field, toYaml(values.unusedOf(value) ?? {})) as KubeObject;
  return [
    { object: rest, source },
    ...made.map((each) => (sync ? { ...each, object: withSyncPolicy(each.object, sync) } : each)),
  ];
}
