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

const REMEMBERED_TEXTS = 4096;

/** Keeps what a pure function made of recent texts, for those that a fleet repeats thousands of times. */
export function remembered<V>(compute: (text: string) => V): (text: string) => V {
  const results = new Map<string, V>();
  return (text) => {
    let result = results.get(text);
    if (result === undefined) {
      if (results.size >= REMEMBERED_TEXTS) results.clear();
      results.set(text, (result = compute(text)));
    }
    return result;
  };
}
