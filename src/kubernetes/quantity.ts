import { memoize } from '../text/memoize';

const BINARY = ['Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const DECIMAL: Readonly<Record<string, number>> = { n: -9, u: -6, m: -3, '': 0, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };
const QUANTITY = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+))(?:([KMGTPE]i)|[eE]([+-]?\d+)|([numkMGTPE]?))$/;

export const MiB = 2 ** 20;
export const GiB = 2 ** 30;

/** The value of a Kubernetes quantity (`10Gi`, `1.5T`, `500m`, `1e9`), or undefined if the API server would refuse it. */
export function parseQuantity(quantity: string | number | undefined): number | undefined {
  return typeof quantity === 'string' ? parseText(quantity) : quantity;
}

const parseText = memoize((quantity: string): number | undefined => {
  const match = QUANTITY.exec(quantity.trim());
  if (!match) return undefined;
  const [, digits, binary, exponent, decimal = ''] = match;
  // Scaling in the text keeps 1.1G equal to 1100M; multiplying would not.
  const value = binary
    ? Number(digits) * 1024 ** (BINARY.indexOf(binary) + 1)
    : Number(`${digits}e${exponent ?? DECIMAL[decimal]}`);
  return Number.isFinite(value) ? value : undefined;
});

/** The shortest exact spelling of a whole number of bytes. */
export function formatQuantity(bytes: number): string {
  const spellings = [
    ...BINARY.map((unit, index) => [unit, 1024 ** (index + 1)] as const),
    ...['k', 'M', 'G', 'T', 'P'].map((unit, index) => [unit, 1000 ** (index + 1)] as const),
  ]
    .filter(([, size]) => bytes !== 0 && bytes % size === 0)
    .map(([unit, size]) => `${bytes / size}${unit}`);
  return spellings.reduce((best, each) => (each.length < best.length ? each : best), String(bytes));
}

/** Each way to write these bytes as a whole number of a binary unit, from the largest unit down to none. */
export function binarySpellings(bytes: number): string[] {
  return ['', ...BINARY]
    .flatMap((unit, power) => (bytes % 1024 ** power === 0 ? `${bytes / 1024 ** power}${unit}` : []))
    .reverse();
}
