import { StorageApp, StoragePlatform } from 'cdk8s-storage';
import { scratchDriver, ScratchTier } from './driver';

const app = new StorageApp({ cluster: 'own-driver' });
const platform = new StoragePlatform(app, 'storage', { volcano: { version: '1.15.1' }, drivers: [scratchDriver] });

new ScratchTier(platform, 'fast', { medium: 'ram' });

app.synth();
