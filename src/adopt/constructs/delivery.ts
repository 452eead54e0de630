import { posix } from 'node:path';
import { FluxSourceKind } from '../../delivery';
import { guardedObjects } from '../../delivery/guarded';
import { durationSeconds } from '../../kubernetes/duration';
import { CLUSTER, CLUSTER_EXTENSION, MACHINE_DEPLOYMENT, MACHINE_HEALTH_CHECK } from '../../kubernetes/kinds';
import { ARGO_GUARD, ARGO_SYNC_OPTIONS, FLUX_PRUNE, isGuarded, pruneMarkOf } from '../../manifests/guards';
import { Manifest } from '../../manifests/manifest';
import { ManifestSet } from '../../manifests/manifest-set';
import { objectAt, textAt, valueAt } from '../../support/fields';
import { groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { UserError } from '../../support/user-error';
import { recordKey } from '../../trees/record';
import { withoutMarks } from '../as-written';
import type { Input } from '../input';
import { call, type Code, library } from '../program/code';
import { duration, enumMember, unless } from './values';

/** The annotations that a delivery gives objects. */
export const DELIVERY_MARK =
  /^(argocd\.argoproj\.io\/(compare-options|sync-options|sync-wave)|kustomize\.toolkit\.fluxcd\.io\/(prune|substitute))$/;

/** The Flux or Argo CD objects that a synthesized tree has on one cluster. */
interface Controller {
  readonly target: string;
  readonly root: Manifest;
  readonly objects: readonly Manifest[];
}

const controllersOf = derived((input: Input): Controller[] => {
  const own = [...input.objects.values()].filter((each) => ['_argocd', '_flux'].includes(input.foldersOf(each)[1]));
  return [...groupBy(own, (each) => input.foldersOf(each).slice(0, 2).join('/'))].flatMap(([folder, objects]) => {
    const root = objects.find((each) => `/${pathOf(each)}`.endsWith(`/${folder}`));
    return root ? [{ target: root.target.name, root, objects }] : [];
  });
});

/** The objects that a `Delivery` writes by itself. */
export const deliveryObjects = derived(
  (input: Input): ReadonlySet<string> => new Set(controllersOf(input).flatMap(({ objects }) => objects.map(recordKey))),
);

/** The controller that applies each target's folder. */
const controllerByTarget = derived((input: Input) => {
  const reached = controllersOf(input).flatMap((controller) =>
    controller.objects.flatMap((each) => {
      const path = pathOf(each);
      return path
        ? [[posix.relative(`/${treePathOf(controller)}`, `/${path}`).split('/')[0], controller] as const]
        : [];
    }),
  );
  return new Map(reached);
});

export function isDelivered(input: Input, { target }: Manifest): boolean {
  return controllerByTarget(input).has(target.name);
}

/** `allowPrune`, for an object that the tree's delivery has left without its guard. */
export function allowPruneOf(input: Input, object: Manifest): true | undefined {
  const stored = input.objects.get(recordKey(object)) ?? object;
  return pruneMarkOf(stored) === 'enabled' || (isDelivered(input, object) && !isGuarded(stored)) || undefined;
}

/** The kinds that an `allowPrune` prop frees. */
const FREED_BY_PROP = [CLUSTER, MACHINE_DEPLOYMENT, MACHINE_HEALTH_CHECK, CLUSTER_EXTENSION];

/** An object without Flux's annotation, and without Argo CD's if that holds only the guard. */
export function withoutGuards({ _source, json }: Manifest): Manifest {
  const isOnlyGuard = objectAt(json, 'metadata.annotations')?.[ARGO_SYNC_OPTIONS] === ARGO_GUARD.join(',');
  const isGuard = (mark: string): boolean => mark === FLUX_PRUNE || (mark === ARGO_SYNC_OPTIONS && isOnlyGuard);
  return Manifest._from({ ..._source, json: withoutMarks(json, isGuard) });
}

/** Drops the guards where every delivery writes them anyway, and their opposite where `allowPrune` says the same. */
export function withoutImpliedGuards(objects: readonly Manifest[], ownMarks: ReadonlySet<string>): Manifest[] {
  const unguarded = objects.map((object) => (pruneMarkOf(object) === 'disabled' ? withoutGuards(object) : object));
  const guarded = guardedObjects(ManifestSet._from(unguarded));
  return objects.map((object, index) => {
    if (ownMarks.has(recordKey(object))) return object;
    if (pruneMarkOf(object) === 'enabled' && FREED_BY_PROP.includes(object.groupKind)) return withoutGuards(object);
    return guarded.has(unguarded[index]) ? unguarded[index] : object;
  });
}

/** The `Delivery` of each target, in a tree where any has Flux or Argo CD. */
export function deliveriesOf(input: Input): Map<string, Code> {
  const codeOf = derived((controller: Controller) =>
    controller.root.kind === 'Application' ? argoCd(input, controller) : flux(controller),
  );
  const deliveries = new Map([...controllerByTarget(input)].map(([target, each]) => [target, codeOf(each)]));
  for (const { name } of deliveries.size > 0 ? input.manifests.targets : []) {
    if (input.treeFiles.has(`${name}/apply.sh`)) deliveries.set(name, call(library('Delivery.kubectl')));
  }
  return deliveries;
}

/** A delivery that the user chose on the command line. */
export interface DeliveryChoice {
  readonly tool: 'argocd' | 'flux';
  readonly repositoryUrl: string;
  readonly path?: string;
}

export function chosenDelivery(input: Input, { tool, ...options }: DeliveryChoice): Code {
  if (controllersOf(input).length > 0) {
    throw new UserError('this tree already has a delivery. Adopt it without --delivery, and then edit the program.');
  }
  return call(library(tool === 'flux' ? 'Delivery.flux' : 'Delivery.argoCd'), options);
}

function pathOf({ json }: Manifest): string | undefined {
  return textAt(json, 'spec.path') ?? textAt(json, 'spec.source.path');
}

function treePathOf({ root }: Controller): string {
  return posix.join(pathOf(root) ?? '', '../..');
}

function flux(controller: Controller): Code {
  const { root, objects } = controller;
  const source = objects.find(({ kind }) => kind.endsWith('Repository'))?.json;
  const text = (field: string): string | undefined => textAt(root.json, field);
  const all = (field: string): string[] => objects.flatMap(({ json }) => textAt(json, field) ?? []);
  const timeouts = all('spec.timeout').map((each) => durationSeconds(each) ?? 0);
  const timeout = timeouts.reduce((most, each) => Math.max(most, each), 0);
  const kind = unless(text('spec.sourceRef.kind'), FluxSourceKind.GIT_REPOSITORY);
  const existingSource = {
    name: text('spec.sourceRef.name'),
    kind: enumMember('FluxSourceKind', FluxSourceKind, kind),
    namespace: unless(text('spec.sourceRef.namespace'), root.namespace),
  };
  return call(library('Delivery.flux'), {
    ...(source ? { repositoryUrl: textAt(source, 'spec.url') } : { existingSource }),
    path: unless(treePathOf(controller), 'dist'),
    branch: unless(textAt(source, 'spec.ref.branch'), 'main'),
    tag: textAt(source, 'spec.ref.tag'),
    semver: textAt(source, 'spec.ref.semver'),
    revision: textAt(source, 'spec.ref.commit') ?? textAt(source, 'spec.ref.digest'),
    secretName: textAt(source, 'spec.secretRef.name'),
    sopsSecretName: all('spec.decryption.secretRef.name')[0],
    namespace: unless(root.namespace, 'flux-system'),
    name: unless(root.name, 'fleet'),
    interval: duration(unless(durationSeconds(text('spec.interval') ?? ''), 600)),
    // Thirty minutes was the default of earlier trees.
    timeout: [0, 60, 1800].includes(timeout) ? undefined : duration(timeout),
  });
}

function argoCd(input: Input, controller: Controller): Code {
  const { root, objects, target } = controller;
  const created = new Set(
    input.manifests.ofKind(CLUSTER).flatMap((each) => (each.target.name === target ? [each.name] : [])),
  );
  const managers = new Set(input.manifests.ofKind(CLUSTER).map((each) => each.target.name));
  const remotes = objects.flatMap(({ json }) => textAt(json, 'spec.destination.name') ?? []);
  return call(library('Delivery.argoCd'), {
    repositoryUrl: textAt(root.json, 'spec.source.repoURL'),
    path: unless(treePathOf(controller), 'dist'),
    targetRevision: unless(textAt(root.json, 'spec.source.targetRevision'), 'HEAD'),
    namespace: unless(root.namespace, 'argocd'),
    name: unless(root.name, 'fleet'),
    existingProject: objects.some(({ kind }) => kind === 'AppProject') ? undefined : textAt(root.json, 'spec.project'),
    hub: remotes.some((remote) => !created.has(remote) || managers.has(remote)) ? target : undefined,
    autoSync: valueAt(root.json, 'spec.syncPolicy.automated') ? undefined : false,
  });
}
