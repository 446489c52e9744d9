import fc from 'fast-check';
import { formatQuantity, parseQuantity } from '../../src/kubernetes/quantity';

test.each([
  ['1Gi', 2 ** 30],
  ['1024Mi', 2 ** 30],
  ['1.1G', 1_100_000_000],
  ['500m', 0.5],
  ['1e3', 1000],
  ['1E', 1e18],
  ['12', 12],
])('%s is %d', (text, value) => {
  expect(parseQuantity(text)).toBe(value);
});

test.each(['', '10GB', '10gi', '10 Gi', '1K', 'Gi', '1.2.3'])('"%s" is no quantity', (text) => {
  expect(parseQuantity(text)).toBeUndefined();
});

test('any text gives a finite number or nothing', () => {
  const text = fc.string({ unit: fc.constantFrom(...'0129.eE+-GiMmk ') });
  fc.assert(
    fc.property(text, (each) => Number.isFinite(parseQuantity(each) ?? 0)),
    { seed: 1, numRuns: 1000 },
  );
});

test('a formatted size reads back the same', () => {
  const bytes = fc
    .tuple(fc.nat(5000), fc.constantFrom(1, 1000, 2 ** 20, 1e9, 2 ** 40))
    .map(([count, unit]) => count * unit);
  fc.assert(
    fc.property(bytes, (each) => parseQuantity(formatQuantity(each)) === each),
    { seed: 1 },
  );
});
