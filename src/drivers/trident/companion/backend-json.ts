import { nameOf } from '../../../kubernetes/object';
import { toJson } from '../../../formats/json';
import type { Backend } from '../backend/read';
import { CHAP_FIELDS } from '../backend/config-fields';

/** The keys of an ONTAP backend's Secret. */
export function loginFields({ config }: Backend): string[] {
  return [
    ...(config.clientCertificate ? ['clientPrivateKey'] : ['username', 'password']),
    ...(config.useCHAP ? CHAP_FIELDS : []),
  ];
}

/** The environment variable that stands for each of them. None where the backend keeps its `credentials`. */
export function loginVariables(backend: Backend): Map<string, string> {
  if (!backend.traits || backend.config.credentials?.type === 'awsarn') return new Map();
  const stem = nameOf(backend.object).replaceAll('.', '__').replaceAll('-', '_');
  return new Map(
    loginFields(backend).map((field) => [field, `TRIDENT_${stem}_${field.replace(/[A-Z]/g, '_$&')}`.toUpperCase()]),
  );
}

/** The same backend for `tridentctl create backend`. */
export function backendJson(backend: Backend): string {
  const { deletionPolicy, credentials, ...spec } = backend.object.spec as Record<string, unknown>;
  const variables = loginVariables(backend);
  const placeholders = Object.fromEntries([...variables].map(([field, variable]) => [field, `\${${variable}}`]));
  const json = toJson({ ...spec, backendName: backend.name, ...(variables.size > 0 ? placeholders : { credentials }) });
  // Any other "$" is the user's, and is escaped so that envsubst leaves it alone.
  const ours = new Set(Object.values(placeholders));
  return json.replace(/\$(?:\{\w+\})?/g, (text) => (ours.has(text) ? text : `\\u0024${text.slice(1)}`));
}
