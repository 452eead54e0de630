import { HELM_RELEASE, KUSTOMIZATION } from '../../../kubernetes/kinds';
import { isEdited } from '../../../manifests/layout';
import type { Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { components } from '../../../manifests/order/components';
import { referencesOf, resolveReference } from '../../../manifests/references';
import { listed } from '../../../support/wording';
import type { Violation } from '../../rule';
import { ofKinds } from '../../schema/faults';

interface Waiter {
  readonly id: number;
  readonly object: Manifest;
  /** An edge without a field is that of a Kustomization to one that it applies, and whose health it waits for. */
  readonly edges: { readonly to: Waiter; readonly field?: string }[];
}

/** The Kustomizations and HelmReleases that wait for one another, with one violation for each knot. */
export function fluxCycles(manifests: ManifestSet): Violation[] {
  const objects = ofKinds(manifests, KUSTOMIZATION, HELM_RELEASE);
  const waiters = new Map<Manifest | undefined, Waiter>(
    objects.map((object, id) => [object, { id, object, edges: [] }]),
  );
  const isAsWritten = ({ json, _source }: Manifest, field: string): boolean =>
    !isEdited(json, _source.route?.edits ?? [], field);
  for (const waiter of waiters.values()) {
    const { object, edges } = waiter;
    for (const reference of referencesOf(object)) {
      const to = waiters.get(resolveReference(manifests, reference));
      // An expression of its own can call the other ready at any time.
      const isPlain = object.valueAt(`${reference.field}.readyExpr`) === undefined;
      if (to && isPlain && isAsWritten(object, reference.field)) edges.push({ to, field: reference.field });
    }
    const parent = waiters.get(object._source.route?.applier);
    if (
      parent &&
      parent !== waiter &&
      parent.object.valueAt('spec.wait') === true &&
      isAsWritten(parent.object, 'spec.wait')
    ) {
      parent.edges.push({ to: waiter });
    }
  }
  return components([...waiters.values()]).flatMap((knot) => {
    const members = new Set(knot.sort((a, b) => a.id - b.id));
    const links = knot.flatMap((from) =>
      from.edges.filter(({ to }) => members.has(to)).map((edge) => ({ from, ...edge })),
    );
    const link = links.find(({ field }) => field);
    if (!link) return [];
    const names = listed(
      knot.map(({ object }) => object.name),
      8,
    );
    const parent = links.find(({ field }) => !field)?.from.object.name;
    return {
      object: link.from.object,
      field: link.field,
      message: `${knot.length > 1 ? `${names} wait for one another in a circle` : `${names} waits for itself`}, so Flux never starts ${knot.length > 1 ? 'any' : 'it'}.`,
      fix: `Remove one entry of dependsOn along the circle${parent ? `, or the wait of ${parent} for what it applies` : ''}.`,
    };
  });
}
