/** Defers `load` until the first call, so that a program pays only for the libraries that it needs. */
export function onFirstUse<T>(load: () => T): () => T {
  let loaded: { readonly value: T } | undefined;
  return () => (loaded ??= { value: load() }).value;
}

/** Computes a view of an object once, and keeps it for as long as the object lives. */
export function derived<K extends object, V>(compute: (source: K) => V): (source: K) => V {
  const views = new WeakMap<K, V>();
  return (source) => {
    const known = views.get(source);
    if (known !== undefined || views.has(source)) return known as V;
    const view = compute(source);
    views.set(source, view);
    return view;
  };
}
