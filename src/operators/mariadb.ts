import type { Choice, Operator } from '../model/operator';

function retention(event: string): Choice<'deleted' | 'kept'> {
  return [
    { when: [{ path: `spec.storage.pvcRetentionPolicy.${event}`, is: ['Delete'] }], then: 'deleted' },
    { then: 'kept' },
  ];
}

export const mariaDb: Operator = {
  title: 'the MariaDB operator',
  source: 'mariadb-operator/mariadb-operator api/v1alpha1/mariadb{,_galera}_types.go, mariadb_controller_storage.go',
  kinds: [
    {
      group: 'k8s.mariadb.com',
      kind: 'MariaDB',
      claims: [
        {
          role: 'data',
          at: 'spec.storage',
          when: [{ path: '.ephemeral', not: [true] }],
          spec: '.volumeClaimTemplate',
          fields: { size: '.size', className: '.storageClassName' },
          defaults: { accessModes: ['ReadWriteOnce'] },
          count: { path: 'spec.replicas' },
          names: 'storage-{metadata.name}-{#}',
          onDelete: retention('whenDeleted'),
          onScaleDown: retention('whenScaled'),
          edits: {
            grow: [{ when: [{ path: '.resizeInUseVolumes', is: [false] }], then: 'ignored' }, { then: 'applied' }],
            shrink: 'refused',
            class: [{ when: [{ path: '.storageClassName' }], then: 'refused' }],
          },
          howToGrow: 'set resizeInUseVolumes: true, or patch each claim to the new size',
        },
        {
          role: 'Galera configuration',
          at: 'spec.galera.config.volumeClaimTemplate',
          implicit: true,
          when: [
            { path: 'spec.galera.enabled', is: [true] },
            { path: 'spec.galera.config.reuseStorageVolume', not: [true] },
          ],
          spec: '.',
          // Without a template it gets the default class, whatever class the data has.
          defaults: { size: '100Mi', accessModes: ['ReadWriteOnce'] },
          count: { path: 'spec.replicas' },
          names: 'galera-{metadata.name}-{#}',
          onDelete: retention('whenDeleted'),
          onScaleDown: retention('whenScaled'),
        },
      ],
      pods: [
        {
          at: 'spec',
          count: { path: '.replicas' },
          fields: { nodeSelector: '.nodeSelector', tolerations: '.tolerations' },
        },
      ],
    },
  ],
};
