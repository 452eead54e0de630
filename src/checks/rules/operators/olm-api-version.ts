import { CLUSTER_EXTENSION } from '../../../kubernetes/kinds';
import { olmObjects, releaseOn } from '../../../views/operators/extensions';
import { type IRule, Severity } from '../../rule';

export const olmApiVersion: IRule = {
  id: 'olm-api-version',
  severity: Severity.ERROR,
  summary: "Extensions and catalogs use the API version that their cluster's OLM serves.",
  check: (manifests) =>
    olmObjects(manifests).flatMap((object) => {
      const release = releaseOn(object);
      if (!release) return [];
      const group = release.api === 'v1' || object.groupKind === CLUSTER_EXTENSION ? 'olm' : 'catalogd';
      const served = `${group}.operatorframework.io/${release.api}`;
      if (object.apiVersion === served) return [];
      return {
        object,
        field: 'apiVersion',
        message: `${release.label} serves ${object.kind} only as ${served}.`,
        fix: `Write it in that version, or use OperatorExtension and OperatorCatalog, which follow the release.`,
      };
    }),
};
