import { posix } from 'node:path';
import * as kinds from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import { valueAt } from '../../support/fields';
import type { Fleet } from '../fleet';
import { controllerObjectName } from '../names';
import { treePath } from '../repository';
import { needsSops } from '../stage-files';
import { roleOf, type Stage } from '../stages';
import { healthExpressions } from './health';
import type { FluxSettings } from './options';

/** A health check holds one of Flux's four workers until it ends, so a few long ones would stop the whole fleet. */
const MAX_TIMEOUT_SECONDS = 300;

interface Address {
  readonly name: string;
  readonly namespace: string;
}

/** Makes the Flux Kustomizations of one delivery. */
export class Kustomizations {
  constructor(
    private readonly fleet: Fleet,
    private readonly settings: FluxSettings,
  ) {}

  /** Returns the Kustomization that applies all the others and itself. Deleting it deletes nothing. */
  public root(folder: string): object {
    return this.make(this.settings, folder, { deletionPolicy: 'Orphan' });
  }

  /**
   * Applies a workload's Kustomizations once their namespace exists. Unless the cluster may be pruned, they outlive
   * it, since deleting them would empty a cluster that keeps running.
   */
  public workload(cluster: Manifest, folder: string): object {
    const { name, namespace } = this.settings;
    const home = this.fleet.manifests.find(cluster.target, kinds.NAMESPACE, cluster.namespace ?? '');
    const stage = home && this.fleet.staging.stageOf.get(home);
    return this.make({ name: controllerObjectName(name, cluster.name, 'workload'), namespace }, folder, {
      deletionPolicy: this.fleet.guarded().has(cluster) ? 'Orphan' : undefined,
      dependsOn: stage && [this.addressOf(stage)],
    });
  }

  public stage(stage: Stage): object {
    const { sopsSecretName, timeoutSeconds } = this.settings;
    const remote = this.remoteCluster(stage.unit.target);
    const dependsOn = this.predecessors(stage).map((earlier) => this.addressOf(earlier));
    const healthCheckExprs = healthExpressions(stage.objects);
    return this.make(this.addressOf(stage), stage.folder, {
      decryption: needsSops(stage)
        ? { provider: 'sops', secretRef: sopsSecretName && { name: sopsSecretName } }
        : undefined,
      dependsOn: dependsOn.length > 0 ? dependsOn : undefined,
      healthCheckExprs: healthCheckExprs.length > 0 ? healthCheckExprs : undefined,
      kubeConfig: remote && { secretRef: { name: `${remote.name}-kubeconfig` } },
      timeout: duration(Math.min(timeoutSeconds, MAX_TIMEOUT_SECONDS)),
      wait: true,
    });
  }

  /** A Kustomization can read a kubeconfig only in its own namespace. */
  public addressOf({ unit, number }: Stage): Address {
    return {
      name: controllerObjectName(this.settings.name, ...roleOf(unit), number),
      namespace: this.remoteCluster(unit.target)?.namespace ?? this.settings.namespace,
    };
  }

  /** The Cluster object of a target that is reached through its kubeconfig. */
  public remoteCluster(target: string): Manifest | undefined {
    return this.fleet.controllerOf(target) === target ? undefined : this.fleet.creatorOf(target);
  }

  private predecessors(stage: Stage): Stage[] {
    const { fleet } = this;
    const { target, stages } = stage.unit;
    const after = [...stage.after].filter(({ unit }) => fleet.controllerOf(unit.target) === fleet.controllerOf(target));
    const cluster = this.remoteCluster(target);
    const creation = cluster && fleet.staging.stageOf.get(cluster);
    if (!creation) return after;
    const others = after.filter((earlier) => earlier !== creation);
    return stage === stages[0] && !this.mayBringNetwork(target) ? [creation, ...others] : others;
  }

  /** Whether a target's objects may include its CNI. They cannot wait for a healthy cluster, which needs a CNI. */
  private mayBringNetwork(target: string): boolean {
    const objects = this.fleet.stagesOf(target).flatMap((stage) => stage.objects);
    return objects.some(
      (manifest) =>
        valueAt(manifest.json, 'spec.template.spec.hostNetwork') === true ||
        manifest.groupKind === 'HelmRelease.helm.toolkit.fluxcd.io' ||
        this.fleet.operatorsOf(manifest).some(({ groupKind }) => groupKind === kinds.CLUSTER_RESOURCE_SET),
    );
  }

  private make({ name, namespace }: Address, folder: string, rest: object): object {
    const { sourceRef, intervalSeconds } = this.settings;
    const path = treePath(this.settings, this.fleet.outdir);
    return {
      apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
      kind: 'Kustomization',
      metadata: { name, namespace },
      spec: {
        sourceRef,
        path: `./${posix.join(path, folder)}`,
        interval: duration(intervalSeconds),
        retryInterval: duration(Math.min(intervalSeconds, 60)),
        prune: true,
        ...rest,
      },
    };
  }
}

function duration(seconds: number): string {
  return seconds % 60 === 0 ? `${seconds / 60}m` : `${seconds}s`;
}
