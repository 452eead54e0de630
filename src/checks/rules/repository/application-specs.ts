import { APPLICATION, APPLICATION_SET } from '../../../kubernetes/kinds';
import type { Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { hasFinalTemplate } from '../../../manifests/reference-table/gitops';
import { type FieldValue, valuesAt } from '../../../support/fields';

export interface ApplicationSpec {
  readonly object: Manifest;
  /** The field that holds the spec. */
  readonly spec: string;
}

/** The specs of Applications, and of the templates of ApplicationSets. A template's texts can hold `{{ marks }}`. */
export function applicationSpecs(manifests: ManifestSet): ApplicationSpec[] {
  const sets = manifests.ofKind(APPLICATION_SET).filter(hasFinalTemplate);
  return [
    ...manifests.ofKind(APPLICATION).map((object) => ({ object, spec: 'spec' })),
    ...sets.map((object) => ({ object, spec: 'spec.template.spec' })),
  ];
}

/** Argo CD ignores `source` where there are `sources`. */
export function sourcesOf({ object, spec }: ApplicationSpec): readonly FieldValue[] {
  const several = valuesAt(object.json, `${spec}.sources[]`);
  return several.length > 0 ? several : valuesAt(object.json, `${spec}.source`);
}
