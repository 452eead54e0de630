// To add a Kubernetes minor:
// 1. In settings/read.json and settings/releases.ts, add the names that came and went in upstream's source: flags in
//    each program's `options` packages, gates in versioned_feature_list.yaml and client-go, what they need in
//    kube_features.go, admission plugins, controllers, API versions, and kubeadm's gates and etcd.
// 2. In each program's file in settings/, add its new limits on values and between flags. In settings/effects.ts, say
//    what changing each new flag does to a running cluster.
// 3. In test/conformance/built-in/listed.ts, add the kinds and fields that came and went. Raise the last minor in
//    built-in/index.ts, and run `npm run generate:built-in`.
// 4. In dra-releases.ts, add the DRA versions and gates that changed. New fields go in schemas/devices/, and their
//    gates in src/checks/devices/features.ts. test/schemas/dra-minors.test.ts finds those that are missing.
// 5. In test/conformance/images/generate.ts, add the releases that users run, and run `npm run generate:images`.
// 6. In docs/support.md, say whether it was run or only read.
//
// Once conda-forge has its binaries:
// 1. List them in test/support/control-plane-binaries.ts and projenrc/tasks.ts.
// 2. Add any new hidden flag to test/conformance/settings/ask-programs.ts, run `npm run generate:settings` and
//    `npm run generate:built-in`, and take the minor out of read.json and listed.ts.
// 3. Run `SETTING_MUTATIONS=420 npm run test:conformance -- binaries-agree`, which finds missing limits.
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
