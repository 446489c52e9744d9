import { EverestTier } from 'cdk8s-storage';
import { diffOf } from '../../support/diff';
import { synthesize } from '../../support/synth';

const tier = (props: { cryptKeyId?: string; description?: string }) => [
  synthesize((platform) => new EverestTier(platform, 'block', { storage: 'evs', diskType: 'SSD', ...props })).get(
    'StorageClass',
    'block',
  ),
];

test.each([
  [{}, 'warning', 'new-volumes-only'],
  [{ cryptKeyId: 'b' }, 'info', 'new-volumes-only'],
  [{ cryptKeyId: 'a', description: 'Disks' }, 'info', 'safe'],
])('an encrypted tier that becomes %j is a change at %s level: %s', (props, severity, effect) => {
  expect(diffOf(tier({ cryptKeyId: 'a' }), tier(props)).changes).toMatchObject([{ severity, effect }]);
});
