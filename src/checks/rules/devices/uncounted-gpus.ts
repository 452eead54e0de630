import { DEVICE_CLASS } from '../../../kubernetes/device-kinds';
import type { Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { objectAt, textAt, textsAt, valueAt, valuesAt } from '../../../support/fields';
import { type ClaimUse, workloads } from '../../../views/workloads';
import { claimOf } from '../../devices/claims';
import { trainJobs } from '../../devices/train-jobs';
import { type IRule, Severity, type Violation } from '../../rule';

/** Nothing in the API says what a device is, so this goes by the names of classes, drivers and resources. */
const GPU = /gpu|\bmig\b/i;

export const uncountedGpus: IRule = {
  id: 'uncounted-gpus',
  severity: Severity.WARNING,
  summary: "Ray and Kubeflow's Trainer are told how many GPUs a Pod has claimed, since they count only its limits.",
  check: (manifests) => [...inRay(manifests), ...inTrainer(manifests)],
};

function inRay(manifests: ManifestSet): Violation[] {
  return workloads(manifests).flatMap(({ object, pod, containers }) => {
    if (!object.groupKind.endsWith('.ray.io') || !pod.field.endsWith('.template.spec')) return [];
    // Ray runs in the first container.
    const index = pod.containers.findIndex(({ isInit }) => !isInit);
    if (!containers[index]?.some((use) => isGpu(manifests, object, use))) return [];
    const field = pod.field.replace(/\.template\.spec$/, '');
    const [group, { value: ray }] = [objectAt(object.json, field), pod.containers[index]];
    const isCounted =
      valuesAt(group, 'rayStartParams.num-gpus').length > 0 ||
      namesGpu(group, 'resources') ||
      hasGpuLimit(ray) ||
      [...textsAt(ray, 'command[]'), ...textsAt(ray, 'args[]')].some((word) => word.includes('--num-gpus'));
    if (isCounted) return [];
    return {
      object,
      field: `${field}.rayStartParams`,
      message: `The Pods of ${pod.role} claim GPUs, which KubeRay does not count. Tasks that ask for a GPU may never run.`,
      fix: 'Set num-gpus to the number that each Pod gets.',
    };
  });
}

function inTrainer(manifests: ManifestSet): Violation[] {
  return trainJobs(manifests).flatMap(({ object, runtime, container, uses }) => {
    const trainer = objectAt(object.json, 'spec.trainer');
    // These start one process for each GPU.
    const policies = ['torch', 'mpi', 'flux'].flatMap((each) => objectAt(runtime.json, `spec.mlPolicy.${each}`) ?? []);
    const isCounted = [trainer, ...policies].some((each) => Number(valueAt(each, 'numProcPerNode')) > 0);
    if (policies.length === 0 || isCounted || hasGpuLimit(container) || trainer?.resourcesPerNode) return [];
    if (!uses.some((use) => isGpu(manifests, object, use))) return [];
    return {
      object,
      field: 'spec.trainer.numProcPerNode',
      message: `The runtime ${runtime.name} claims GPUs, which Trainer does not count. It may start too few processes or too many.`,
      fix: 'Set it to the number of GPUs that each Pod gets.',
    };
  });
}

const namesGpu = (json: unknown, field: string): boolean => GPU.test(Object.keys(objectAt(json, field) ?? {}).join());

function hasGpuLimit(container: unknown): boolean {
  return namesGpu(container, 'resources.limits') || namesGpu(container, 'resources.requests');
}

function isGpu(manifests: ManifestSet, { target }: Manifest, { entry, request }: ClaimUse): boolean {
  if (!entry?.claim) return GPU.test(entry?.templateName ?? entry?.claimName ?? '');
  const classes = claimOf(entry.claim)
    .requests.filter(({ name }) => !request || name === request)
    .flatMap(({ ways }) => ways.map(({ value }) => textAt(value, 'deviceClassName') ?? ''));
  const selectors = classes.flatMap((name) =>
    textsAt(manifests.find(target, DEVICE_CLASS, name)?.json, 'spec.selectors[].cel.expression'),
  );
  return GPU.test([...classes, ...selectors, ...textsAt(entry.claim.json, 'spec.spec.resourceClassName')].join());
}
