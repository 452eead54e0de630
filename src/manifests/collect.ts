import { ApiObject } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { isObject, type JsonObject } from './json';
import { renderingOnce } from './kube-object';
import { Manifest } from './manifest';
import { ManifestSet } from './manifest-set';
import { entryOf } from './maps';
import { fieldOrigins, provisionsOf } from './notes';
import { isList } from './object-reader';
import { declarationsOf, placementOf, type Target } from './target';

/** The final JSON of a whole app. It never calls `Chart.toJson()`, which validates the app again each time. */
export function collectManifests(root: IConstruct): ManifestSet {
  const targets = new Map([...declarationsOf(root)].map(([name, [{ target }]]) => [name, target]));
  const targetNamed = (name: string): Target => entryOf(targets, name, () => ({ name }));

  return renderingOnce(() => {
    const manifests: Manifest[] = [];
    const byConstruct = new Map<IConstruct | undefined, Manifest>();
    for (const construct of root.node.findAll()) {
      if (!ApiObject.isApiObject(construct)) continue;
      const target = targetNamed(placementOf(construct).target);
      const originOf = (field = ''): string => fieldOrigins.on(construct)?.(field) ?? construct.node.path;
      const written: JsonObject = construct.toJson();
      for (const json of isList(written) ? (written.items ?? []).filter(isObject) : [written]) {
        const manifest = Manifest._from({ json, originOf, target, construct });
        manifests.push(manifest);
        byConstruct.set(construct, manifest);
      }
    }
    for (const { scope, objects, by, target: name } of provisionsOf(root)) {
      const target = targetNamed(name ?? placementOf(scope).target);
      const providedBy = byConstruct.get(by);
      for (const { json, originOf } of objects()) {
        manifests.push(Manifest._from({ json, originOf, target, construct: scope, provided: true, providedBy }));
      }
    }
    return ManifestSet._from(manifests, [...targets.values()]);
  });
}
