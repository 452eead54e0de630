import { posix } from 'node:path';
import * as kinds from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import { valueAt } from '../../support/fields';
import { type Holds, holdsOf } from '../../views/promotions';
import { roleOf, type Stage, type Unit } from '../../views/stages';
import type { Fleet } from '../fleet';
import { controllerObjectName } from '../names';
import { treePath } from '../repository';
import { needsSops } from '../stage-files';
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
  private readonly holds: Holds;

  constructor(
    private readonly fleet: Fleet,
    private readonly settings: FluxSettings,
  ) {
    this.holds = holdsOf(fleet.manifests);
  }

  /** Returns the Kustomization that applies all the others and itself. Deleting it deletes nothing. */
  public root(folder: string): object {
    return this.make(this.settings, folder, { deletionPolicy: 'Orphan' });
  }

  /**
   * Applies a workload's Kustomizations once their namespace exists. Unless the cluster may be pruned, they outlive
   * it, since deleting them would empty a cluster that keeps running.
   */
  public workload(unit: Unit, cluster: Manifest, folder: string): object {
    const home = this.fleet.manifests.find(cluster.target, kinds.NAMESPACE, cluster.namespace ?? '');
    const stage = home && this.fleet.staging.stageOf.get(home);
    return this.make(this.workloadAddress(unit), folder, {
      deletionPolicy: this.fleet.guarded().has(cluster) ? 'Orphan' : undefined,
      dependsOn: distinct([...this.promotersOf(unit), ...(stage ? [this.addressOf(stage)] : [])]),
    });
  }

  public stage(stage: Stage): object {
    const { sopsSecretName, timeoutSeconds } = this.settings;
    const { unit } = stage;
    const remote = this.remoteCluster(unit.target);
    const isHeld = stage === unit.stages[0] && this.holds.heldBy.has(unit);
    const holders = !isHeld ? [] : remote ? [this.workloadAddress(unit)] : this.promotersOf(unit);
    const dependsOn = [...holders, ...this.predecessors(stage).map((earlier) => this.addressOf(earlier))];
    const healthCheckExprs = healthExpressions(stage.objects, this.holds.awaited.has(unit));
    return this.make(this.addressOf(stage), stage.folder, {
      decryption: needsSops(stage)
        ? { provider: 'sops', secretRef: sopsSecretName && { name: sopsSecretName } }
        : undefined,
      dependsOn: distinct(dependsOn),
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

  private workloadAddress({ target }: Unit): Address {
    const { name, namespace } = this.settings;
    return { name: controllerObjectName(name, target, 'workload'), namespace };
  }

  /**
   * What must have taken a commit before a unit that is held back does. Flux counts a dependency on the same source
   * only at the same revision. Those that apply the Kustomizations come first, since the commit can add a stage.
   */
  private promotersOf(unit: Unit): Address[] {
    const awaited = this.holds.heldBy.get(unit);
    if (!awaited) return [];
    const { name, namespace } = this.settings;
    return [
      { name, namespace },
      ...awaited.flatMap((each) => [
        ...(this.remoteCluster(each.target) ? [this.workloadAddress(each)] : []),
        this.addressOf(each.stages[each.stages.length - 1]),
      ]),
    ];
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
        manifest.groupKind === kinds.HELM_RELEASE ||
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

/** The addresses, each once, unless there is none. */
function distinct(addresses: readonly Address[]): Address[] | undefined {
  const byKey = new Map(addresses.map((each) => [`${each.namespace}/${each.name}`, each]));
  return byKey.size > 0 ? [...byKey.values()] : undefined;
}

function duration(seconds: number): string {
  return seconds % 60 === 0 ? `${seconds / 60}m` : `${seconds}s`;
}
