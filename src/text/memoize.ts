const MAX_ENTRIES = 2000;

/** Remembers a pure function's recent results by text. The clusters of a fleet mostly ask the same questions. */
export function memoize<T, A = string>(
  compute: (input: A) => T,
  keyOf: (input: A) => string = String,
): (input: A) => T {
  const known = new Map<string, T>();
  return (input) => {
    const key = keyOf(input);
    const earlier = known.get(key);
    if (earlier !== undefined || known.has(key)) return earlier as T;
    if (known.size >= MAX_ENTRIES) known.clear();
    const value = compute(input);
    known.set(key, value);
    return value;
  };
}

/** Remembers a pure function's result for each object, which must never change, for as long as that object lives. */
export function perObject<A extends object, T extends object>(compute: (input: A) => T): (input: A) => T {
  const known = new WeakMap<A, T>();
  return (input) => {
    const earlier = known.get(input);
    if (earlier) return earlier;
    const value = compute(input);
    known.set(input, value);
    return value;
  };
}
