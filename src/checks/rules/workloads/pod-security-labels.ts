import { NAMESPACE } from '../../../kubernetes/kinds';
import type { Fault } from '../../../manifests/fault';
import { childField, objectAt } from '../../../support/fields';
import { isTypo, nearest } from '../../../support/nearest';
import { listed } from '../../../support/wording';
import { eachApplied } from '../../applied';
import { Severity } from '../../rule';
import { labelFaults } from '../../schema/syntax';

const LEVELS = ['privileged', 'baseline', 'restricted'];
const VERSION = /^(latest|v1\.(0|[1-9]\d*))$/;
const KEYS = ['enforce', 'audit', 'warn']
  .flatMap((mode) => [mode, `${mode}-version`])
  .map((name) => `pod-security.kubernetes.io/${name}`);

/** The Pod Security labels of Namespaces that the server refuses or ignores. */
export const wrongSecurityLabels = eachApplied([NAMESPACE], ({ json }) =>
  Object.entries(objectAt(json, 'metadata.labels') ?? {}).flatMap(([key, value]): Fault | [] => {
    // Other rules name what cannot be a label at all.
    if (!/^pod/i.test(key) || typeof value !== 'string' || labelFaults({ [key]: value }, '').length > 0) return [];
    const field = childField('metadata.labels', key);
    if (!KEYS.includes(key)) {
      const meant = KEYS.find((each) => isTypo(key.replace('.k8s.io/', '.kubernetes.io/'), each));
      return meant ? { field, message: 'Pod Security has no such label, and ignores it.', fix: `Write ${meant}.` } : [];
    }
    const isVersion = key.endsWith('-version');
    if (isVersion ? VERSION.test(value) : LEVELS.includes(value)) return [];
    const right = isVersion ? 'latest, or a minor such as v1.34' : (nearest(value, LEVELS) ?? listed(LEVELS, 3, 'or'));
    return {
      field,
      severity: Severity.ERROR,
      message: `"${value}" is no Pod Security ${isVersion ? 'version' : 'level'}, so the server refuses the Namespace.`,
      fix: `Write ${right}.`,
    };
  }),
);
