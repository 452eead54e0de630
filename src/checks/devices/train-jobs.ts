import { podsOf } from '../../kubernetes/pods';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { textAt } from '../../support/fields';
import { derived } from '../../support/on-first-use';
import { type ClaimUse, workloadOf } from '../../views/workloads';

/** A TrainJob whose runtime gives claims to `node`, the container that trains. */
export interface TrainJob {
  readonly object: Manifest;
  readonly runtime: Manifest;
  readonly container: unknown;
  readonly uses: readonly ClaimUse[];
}

export const trainJobs = derived((manifests: ManifestSet): readonly TrainJob[] =>
  manifests.ofKind('TrainJob.trainer.kubeflow.org').flatMap((object) => {
    const { json, target, namespace = 'default' } = object;
    const kind = textAt(json, 'spec.runtimeRef.kind') ?? 'ClusterTrainingRuntime';
    const find = (within?: string): Manifest | undefined =>
      manifests.find(target, `${kind}.trainer.kubeflow.org`, textAt(json, 'spec.runtimeRef.name') ?? '', within);
    const runtime = find(namespace) ?? find();
    if (!runtime) return [];
    return podsOf(runtime).flatMap((pod) => {
      const index = pod.containers.findIndex(({ name }) => name === 'node');
      const uses = workloadOf(manifests, object, pod).containers[index] ?? [];
      return uses.length > 0 ? [{ object, runtime, container: pod.containers[index].value, uses }] : [];
    });
  }),
);
