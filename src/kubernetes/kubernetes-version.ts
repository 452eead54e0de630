import { remembered } from '../support/on-first-use';

/** A Kubernetes release. Every one so far has the major version 1. */
export interface KubernetesVersion {
  readonly minor: number;
  /** Absent in `1.34`. */
  readonly patch?: number;
}

/** Reads `1.34`, `1.34.3`, `v1.34.3` or `v1.34.3+fips.0`. */
export function parseKubernetesVersion(text: string | undefined): KubernetesVersion | undefined {
  return parsed(text ?? '') ?? undefined;
}

const parsed = remembered((text): KubernetesVersion | null => {
  const match = /^v?1\.(0|[1-9]\d*)(?:\.(0|[1-9]\d*)(?:[-+][\w.+-]+)?)?$/.exec(text);
  return match && { minor: Number(match[1]), patch: match[2] === undefined ? undefined : Number(match[2]) };
});
