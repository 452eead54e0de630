import { type IRule, Severity } from '../../rule';
import { breachesIn } from '../../schema/conformity';

export const unknownField: IRule = {
  id: 'unknown-field',
  severity: Severity.ERROR,
  summary:
    "Every field is one that the kind's schema has. On a Preprovisioned kind another is only a warning, as is one that a Flux, Argo CD or Kubernetes that is not known here may have.",
  check: (manifests) => breachesIn(manifests, 'unknown-field'),
};
