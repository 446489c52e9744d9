import type { FleetRule } from '../../model/rules/fleet-rule';
import { groupBy } from '../../text/order';
import { listed, quoted } from '../../text/phrases';
import { backendsOf, fieldIn } from './backend/read';
import { DEFAULT_STORAGE_PREFIX } from './names';

const sharedStoragePrefix: FleetRule = {
  id: 'trident/shared-storage-prefix',
  severity: 'warning',
  symptom: 'Nobody can tell which cluster owns a volume on the array, so cleaning up after one endangers the others.',
  cause: 'Backends in several clusters use one SVM with the same storagePrefix.',
  fix: 'Give each cluster a storagePrefix, or an SVM, of its own. The prefix cannot change, so for a backend in use that means a new backend.',
  source: 'NetApp/trident storage_drivers/ontap/ontap_common.go',
  check(clusters, reportIn) {
    const uses = clusters.flatMap((cluster) =>
      backendsOf(cluster).flatMap((backend) => {
        const { managementLIF, svm, storagePrefix = DEFAULT_STORAGE_PREFIX } = backend.config;
        const lif = managementLIF?.toLowerCase().replace(/:443$/, '');
        // Trident joins prefix and name with "_" and collapses repeats, so "k8s", "k8s_" and "k8s-" are one prefix.
        return backend.traits && lif
          ? { cluster, backend, svm, storagePrefix, key: `${lif} ${`${storagePrefix}_`.replace(/[-._]+/g, '_')}` }
          : [];
      }),
    );
    for (const alike of groupBy(uses, ({ key }) => key).values()) {
      // A cluster LIF serves many SVMs. An SVM's own LIF needs no `svm`, so an absent one is the same as any.
      for (const onSvm of groupBy(alike, ({ svm }) => (alike.every((each) => each.svm) ? svm : '')).values()) {
        const names = new Set(onSvm.map(({ cluster }) => cluster.name ?? ''));
        if (names.size < 2) continue;
        for (const { cluster, backend, svm, storagePrefix } of onSvm) {
          const others = [...names].filter((name) => name !== cluster.name);
          reportIn(cluster).problem({
            object: backend.object,
            field: fieldIn(backend, 'storagePrefix'),
            message: `This backend shares ${svm ? `the SVM ${svm}` : 'its SVM'} and the storagePrefix ${quoted(storagePrefix)} with ${listed(others, 'and', 3)}. Their volumes cannot be told apart on the array.`,
            fix: 'give each cluster a storagePrefix of its own. It cannot change, so for a backend in use, add a new backend.',
          });
        }
      }
    }
  },
};

export const tridentFleetRules: readonly FleetRule[] = [sharedStoragePrefix];
