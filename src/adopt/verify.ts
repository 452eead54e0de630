import type { IConstruct } from 'constructs';
import { collectManifests } from '../core/collect';
import { Delivery } from '../delivery';
import { layoutOf } from '../delivery/delivery';
import { textOf } from '../delivery/file-tree';
import { Fleet } from '../delivery/fleet';
import { parseObjects } from '../files/object-reader';
import { SYNC_WAVE } from '../kubernetes/labels';
import { isGuarded } from '../manifests/guards';
import { Manifest } from '../manifests/manifest';
import type { IDelivery } from '../manifests/target';
import { objectAt } from '../support/fields';
import type { JsonObject } from '../support/json';
import { groupBy } from '../support/maps';
import { recordKey } from '../trees/record';
import type { Adoption } from './adoption';
import { withoutMarks } from './as-written';
import { withoutGuards } from './constructs/delivery';
import type { Targets } from './constructs/targets';
import { meansSame } from './patches';

function isSameObject(a: Manifest | undefined, b: Manifest | undefined): boolean {
  const spelt = ({ json, namespace }: Manifest): JsonObject => ({
    ...json,
    metadata: { ...objectAt(json, 'metadata'), namespace },
  });
  return a !== undefined && b !== undefined && meansSame(spelt(a), spelt(b));
}

/** An object that has one tool's guard may gain the other's. */
function isDeliveredAlike(a: Manifest | undefined, b: Manifest | undefined): boolean {
  return a && b && isGuarded(a) && isGuarded(b) ? isSameObject(withoutGuards(a), withoutGuards(b)) : isSameObject(a, b);
}

function withoutWave(object: Manifest | undefined): Manifest | undefined {
  return object && Manifest._from({ ...object._source, json: withoutMarks(object.json, (mark) => mark === SYNC_WAVE) });
}

/** An object that a delivery writes otherwise than the tree has it. */
export interface Difference {
  readonly object: Manifest;
  readonly isOnlyInWave: boolean;
}

/** Marks an attempt as failed if its objects differ from those that it had to write. */
export function verifyObjects({ program, wanted, claims, constructs, failures }: Adoption, targets: Targets): void {
  const unwritten = new Map(claims);
  for (const built of collectManifests(program.valueOf<IConstruct>(targets.app)).objects) {
    const original = wanted.find(built.target, built.groupKind, built.name, built.namespace);
    if (isSameObject(built, original) && unwritten.delete(recordKey(built))) continue;
    const scopes = built._source.construct?.node.scopes ?? [];
    const attempt = scopes.flatMap((scope) => constructs.get(scope)?.attempt ?? []).at(-1);
    if (attempt) failures.set(attempt, 'it would be written with other content.');
    unwritten.delete(recordKey(built));
  }
  if (failures.size > 0) return;
  for (const { attempt } of unwritten.values()) failures.set(attempt, 'it would be written under another name.');
}

/** Returns, by key, the objects that Flux or Argo CD would see change. The delivery causes all of these. */
export function deliveryDifferences({ program, input, claims }: Adoption, targets: Targets): Map<string, Difference> {
  if (targets.deliveries.size === 0) return new Map();
  const manifests = collectManifests(program.valueOf<IConstruct>(targets.app));
  const fleet = new Fleet(
    manifests,
    (name) => program.valueOf<IDelivery>(targets.deliveryOf(name)) ?? Delivery.kubectl(),
  );
  for (const [delivery, names] of groupBy(fleet.targets, fleet.deliveryOf)) layoutOf(delivery)(fleet, names);

  const written = [...fleet.tree.files]
    .filter(([path]) => path.endsWith('.yaml') && !path.endsWith('/kustomization.yaml'))
    .flatMap(([path, content]) =>
      parseObjects(textOf(content), path).map((source) =>
        Manifest._from({ ...source, target: { name: path.split('/')[0] } }),
      ),
    );
  const after = new Map(written.map((object) => [recordKey(object), object]));
  const isMeant = (key: string): boolean => claims.has(key) || !input.omissions.has(key);
  const differences = new Map<string, Difference>();
  for (const [key, object] of new Map([...input.objects, ...after])) {
    const [was, is] = [input.objects.get(key), after.get(key)];
    if (!isMeant(key) || isDeliveredAlike(was, is)) continue;
    differences.set(key, { object, isOnlyInWave: isDeliveredAlike(withoutWave(was), withoutWave(is)) });
  }
  return differences;
}
