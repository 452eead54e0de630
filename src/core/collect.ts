import { ApiObject, Chart } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { isList } from '../files/object-reader';
import { Manifest, type ManifestSource } from '../manifests/manifest';
import { ManifestSet } from '../manifests/manifest-set';
import { declarationsOf, placement, placementOf, type Target } from '../manifests/target';
import { isObject, type JsonObject } from '../support/json';
import { entryOf } from '../support/maps';
import { ownJsonOf } from './chart-json';
import { renderingOnce } from './kube-object';
import { fieldOrigins, provisionsOf } from './notes';
import { jsiiTypesOf, secondCopy } from './one-copy';

/** The final JSON of a whole app. It never calls cdk8s's `Chart.toJson()`, which validates the app again each time. */
export function collectManifests(root: IConstruct): ManifestSet {
  const declared = [...declarationsOf(root).values()].map((declarations) => declarations[0].target);
  const targets = new Map(declared.map((target) => [target.name, target]));
  const targetNamed = (name: string): Target => entryOf(targets, name, () => ({ name }));

  const manifests: Manifest[] = [];
  const provisions = provisionsOf(root);
  const providers = new Map<IConstruct | undefined, Manifest | undefined>(provisions.map(({ by }) => [by, undefined]));

  // `isTaken` says that the chart's own toJson() has given the objects below.
  const visit = (construct: IConstruct, around: Target, creating?: string, isTaken = false): void => {
    const own = placement.on(construct);
    if (!own && isForeignCluster(construct)) throw secondCopy(`${construct.node.path} comes from another copy`);
    const target = own ? targetNamed(own.target) : around;
    const creates = own ? own.creates : creating;
    const add = (by: IConstruct, written: JsonObject): void =>
      (isList(written) ? (written.items ?? []).filter(isObject) : [written]).forEach((json) => {
        const manifest = Manifest._from({ json, originOf: originInApp, target, construct: by, creates });
        manifests.push(manifest);
        if (providers.has(by)) providers.set(by, manifest);
      });
    if (Chart.isChart(construct)) {
      const all = ownJsonOf(construct);
      all?.forEach((each) => add(each.construct, each.json));
      isTaken = all !== undefined;
    } else if (!isTaken && ApiObject.isApiObject(construct)) add(construct, construct.toJson());
    construct.node.children.forEach((child) => visit(child, target, creates, isTaken));
  };

  renderingOnce(() => {
    const { target: outermost, creates } = placementOf(root);
    visit(root, targetNamed(outermost), creates);
    const inUse = new Set(provisions.some(({ everywhere }) => everywhere) ? manifests.map(({ target }) => target) : []);
    provisions.forEach(({ scope, objects, by, target: name, everywhere }) => {
      const providedBy = providers.get(by);
      for (const target of everywhere ? inUse : [targetNamed(name ?? placementOf(scope).target)]) {
        objects().forEach(({ json, originOf, file }) =>
          manifests.push(
            Manifest._from({ json, originOf, file, target, construct: scope, provided: true, providedBy }),
          ),
        );
      }
    });
  });
  return ManifestSet._from(manifests, declared);
}

function originInApp(this: ManifestSource, field = ''): string {
  const construct = this.construct as IConstruct;
  return fieldOrigins.on(construct)?.(field, this.json) ?? construct.node.path;
}

/** A cluster that another copy of the library made without marking the app, as an older release does. */
function isForeignCluster(construct: IConstruct): boolean {
  return (
    Chart.isChart(construct) &&
    'clusterName' in construct &&
    jsiiTypesOf(construct).some((type) => type.includes('Cluster'))
  );
}
