/** What a release of the Nutanix Kubernetes Platform comes with. No NKP program was run to learn it. */
export interface NkpFacts {
  /** The Kubernetes minor that it ships. */
  readonly kubernetes: number;
  /** Whether that is from the vendor's own manual or bundles. If not, it is inferred or a third party's word. */
  readonly isConfirmed?: true;
  /** The oldest Kubernetes minor that the vendor's release notes list, where those were read. */
  readonly oldestKubernetes?: number;
  /** Whether its Cluster API is known to serve v1beta2, which came with 1.11. */
  readonly servesV1beta2?: true;
}

export const NKP_RELEASES: ReadonlyMap<string, NkpFacts> = new Map<string, NkpFacts>([
  ['2.12', { kubernetes: 29, isConfirmed: true }],
  ['2.13', { kubernetes: 30 }],
  ['2.14', { kubernetes: 31 }],
  ['2.15', { kubernetes: 32 }],
  ['2.16', { kubernetes: 33 }],
  ['2.17', { kubernetes: 34, isConfirmed: true }],
  ['2.18', { kubernetes: 35, isConfirmed: true, oldestKubernetes: 34, servesV1beta2: true }],
  ['2.19', { kubernetes: 36, servesV1beta2: true }],
]);

/** Returns `2.17` for `2.17`, `2.17.1` or `v2.17.1`, and undefined for what is no release of NKP, which began at 2.12. */
export function nkpReleaseOf(version: unknown): string | undefined {
  return typeof version === 'string'
    ? /^v?(2\.(?:1[2-9]|[2-9]\d)|[3-9]\.\d\d?)(?:\.\d+)?$/.exec(version)?.[1]
    : undefined;
}
