import type { ApiObject } from 'cdk8s';
import {
  DeviceClass,
  type Hosts,
  NodeFile,
  PreprovisionedClusterStack,
  ResourceClaimTemplate,
  type WorkerPool,
} from 'cdk8s-preprovisioned';
import { Construct } from 'constructs';

/**
 * Props of `GpuPool`.
 */
export interface GpuPoolProps {
  /**
   * The GPUs' model, such as `a100`. It names the pool and labels its nodes.
   */
  readonly model: string;

  /**
   * The hosts. One of them stays spare.
   */
  readonly hosts: Hosts;
}

/**
 * A pool of NVIDIA hosts in the stack that it is in. Only the workloads that it is given run there.
 */
export class GpuPool extends Construct {
  /**
   * The pool, for more settings.
   */
  public readonly pool: WorkerPool;

  constructor(scope: Construct, id: string, props: GpuPoolProps) {
    super(scope, id);
    this.pool = PreprovisionedClusterStack.of(this).addWorkerPool(`gpu-${props.model}`, {
      hosts: props.hosts,
      spares: 1,
      nodeLabels: { 'example.com/gpu': props.model },
      taints: [{ key: 'nvidia.com/gpu' }],
      files: [NodeFile.fromText('/etc/modprobe.d/no-nouveau.conf', 'blacklist nouveau\n')],
      kubeletConfig: { cpuManagerPolicy: 'static', topologyManagerPolicy: 'best-effort', systemReserved: { cpu: '1' } },
    });
  }

  /**
   * Puts a workload's Pods on this pool, each with GPUs of its own.
   */
  public run(workload: ApiObject, gpus: number): void {
    this.pool.attract(workload);
    new ResourceClaimTemplate(workload, 'gpus', {
      metadata: { name: `${workload.name}-gpus`, namespace: workload.metadata.namespace },
      requests: [{ name: 'gpus', deviceClass: DeviceClass.fromName('gpu.nvidia.com'), count: gpus }],
    }).attachTo(workload);
  }
}
