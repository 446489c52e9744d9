import { diffOf } from '../../support/diff';
import { synthesizeFile } from '../../support/synth';

function withBackend(name: string, protect: boolean) {
  const backend = `{ type: trident, driver: ontap-san, managementLIF: 192.0.2.1, credentials: { name: a }, protect: ${protect} }`;
  return synthesizeFile(
    `version: 1\ncluster: a\nbackends: { ${name}: ${backend} }\ntiers: { luns: { type: trident, backend: ${name} } }`,
  ).objects;
}

test.each([
  [true, 'the class now matches new:new_pool_0.'],
  [false, 'the class now matches new:new_pool_0, and no longer matches old:old_pool_0.'],
])('a renamed backend with protect: %s goes on matching only if it stays', (protect, message) => {
  const { changes } = diffOf(withBackend('old', protect), withBackend('new', protect));
  expect(changes.find(({ rule }) => rule === 'trident/class-pools-changed')?.message).toContain(message);
});
