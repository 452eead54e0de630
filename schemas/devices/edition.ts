import type { Fields } from '../schema';

/** How one version from v1alpha3 on differs from the others. Each has the fields of all the minors that serve it. */
export interface Edition {
  /** Whether a request's fields are under `exactly`, and a device's are no longer under `basic`. */
  readonly regrouped: boolean;
  /** Whether it is v1alpha3, which has 1.31's driver controllers and bare capacities, and nothing of 1.34. */
  readonly alpha: boolean;
  /** Whether 1.38 serves it. */
  readonly current?: boolean;
}

export function fieldsIf(present: boolean | undefined, fields: Fields): Fields {
  return present ? fields : {};
}
