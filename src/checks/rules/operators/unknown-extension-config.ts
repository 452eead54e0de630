import { CLUSTER_EXTENSION } from '../../../kubernetes/kinds';
import { DEPLOYMENT_CONFIG } from '../../../manifests/canonical/olm';
import { childField, objectAt } from '../../../support/fields';
import { nearest } from '../../../support/nearest';
import { type IRule, Severity } from '../../rule';
import { DEPLOYMENT_SETTINGS } from './invalid-deployment-config';

const SETTINGS: Readonly<Record<string, readonly string[]>> = {
  'spec.config.inline': ['deploymentConfig', 'watchNamespace'],
  [DEPLOYMENT_CONFIG]: Object.keys(DEPLOYMENT_SETTINGS),
};

export const unknownExtensionConfig: IRule = {
  id: 'unknown-extension-config',
  severity: Severity.ERROR,
  summary: "An extension's inline configuration holds only settings that OLM knows.",
  check: (manifests) =>
    manifests.ofKind(CLUSTER_EXTENSION).flatMap((object) =>
      Object.entries(SETTINGS).flatMap(([field, known]) =>
        Object.keys(objectAt(object.json, field) ?? {})
          .filter((key) => !known.includes(key))
          .map((key) => {
            const meant = nearest(key, known);
            return {
              object,
              field: childField(field, key),
              message: `The API server stores ${JSON.stringify(key)}, but OLM has no such setting and stops the install.`,
              fix: meant ? `Did you mean ${meant}?` : `Use only ${known.join(', ')}.`,
            };
          }),
      ),
    ),
};
