import { storageClass } from '../../support/objects';

export const PROVISIONER = 'csi.trident.netapp.io';

/** A backend that raises no finding. */
export function backend(name: string, spec: object = {}, driver = 'ontap-nas') {
  const exports = driver.includes('nas') && { autoExportPolicy: true, autoExportCIDRs: ['192.0.2.0/24'] };
  return {
    apiVersion: 'trident.netapp.io/v1',
    kind: 'TridentBackendConfig',
    metadata: { name, namespace: 'trident' },
    spec: {
      version: 1,
      storageDriverName: driver,
      managementLIF: '192.0.2.10',
      credentials: { name: 'login' },
      ...exports,
      ...spec,
    },
  };
}

export function tridentClass(parameters: Record<string, string> = {}, rest: object = {}, name = 'files') {
  return storageClass(name, PROVISIONER, { parameters, ...rest });
}

const login = { managementLIF: '192.0.2.10', svm: 'svm1', credentials: { name: 'login' } };
export const NAS = { ...login, driver: 'ontap-nas' as const, autoExportCIDRs: ['192.0.2.0/24'] };
export const SAN = { ...login, driver: 'ontap-san' as const };
