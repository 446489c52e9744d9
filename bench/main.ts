// Times whole processes beside their peers. `npm run bench -- check` runs only the rows whose name contains "check".
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { table } from '../src/text/markdown';
import { comparisons } from './comparisons';
import { measureInTurn, type Measurement } from './measure';

const folder = mkdtempSync(join(tmpdir(), 'cdk8s-storage-bench-'));
const seconds = ({ median }: Measurement): string => `${median.toFixed(2)} s`;
try {
  const rows = comparisons(folder)
    .filter(({ name }) => name.includes(process.argv[2] ?? ''))
    .map(({ name, peerName, prepare, runs, atMost, atMostMiB = Infinity }) => {
      console.error(`${name} ...`);
      const [ours, peer] = measureInTurn(prepare(), runs);
      const ratio = ours.median / peer.median;
      const target = `${atMost.toFixed(2)}×${atMostMiB < Infinity ? `, ${atMostMiB} MiB` : ''}`;
      const met = ratio <= atMost && ours.peakMiB < atMostMiB;
      return [
        name,
        seconds(ours),
        `${ours.peakMiB.toFixed(0)} MiB`,
        peerName,
        seconds(peer),
        `${ratio.toFixed(2)}×`,
        target,
        met ? 'met' : 'MISSED',
      ];
    });
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}\n`);
  console.log(table(['Work', 'Median', 'Peak memory', 'Peer', "Peer's median", 'Ratio', 'At most', 'Target'], rows));
} finally {
  rmSync(folder, { recursive: true, force: true });
}
