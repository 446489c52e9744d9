import { nameOf } from '../../../kubernetes/object';
import { toJson } from '../../../manifests/write';
import type { Backend } from '../backend';
import { CHAP_FIELDS } from '../config-fields';

/** The environment variable that stands for each secret field. None where the backend keeps its `credentials`. */
export function loginVariables({ config, traits, object }: Backend): Map<string, string> {
  if (!traits || config.credentials?.type === 'awsarn') return new Map();
  const login = config.clientCertificate ? ['clientPrivateKey'] : ['username', 'password'];
  const stem = nameOf(object).replaceAll('.', '__').replaceAll('-', '_');
  return new Map(
    [...login, ...(config.useCHAP ? CHAP_FIELDS : [])].map((field) => [
      field,
      `TRIDENT_${stem}_${field.replace(/[A-Z]/g, '_$&')}`.toUpperCase(),
    ]),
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
