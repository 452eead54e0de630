// The kinds that say what the API server serves, to whom, and what it lets in.
import { unsafeSchemaChanges } from '../../inputs/olm/schema-changes';
import * as kinds from '../../kubernetes/kinds';
import { parseQuantity } from '../../kubernetes/quantity';
import { describeObject, type Manifest } from '../../manifests/manifest';
import { listAt, objectAt, textAt, valueAt } from '../../support/fields';
import { listed } from '../../support/wording';
import { Impact } from '../change';
import {
  always,
  type Decision,
  type Edited,
  type EditedField,
  harmless,
  ifNew,
  type KindRow,
  on,
  REFUSED,
  risky,
  SAFE,
  UNJUDGED,
} from './row';

const ADMISSION = risky('admission-change', 'The API server may refuse or alter other requests than before.');
const AGGREGATED = risky('broader-rbac', 'Other roles take in its rules, or it takes in theirs.');

const versionsOf = ({ json }: Manifest): Map<string | undefined, unknown> =>
  new Map(listAt(json, 'spec.versions').map((version) => [textAt(version, 'name'), version]));

function harmToVersions({ object, older, comparison }: Edited): Decision[] {
  const [group = '', kind = ''] = ['spec.group', 'spec.names.kind'].map((field) => textAt(object.json, field));
  const kept = versionsOf(object);
  return [...versionsOf(older)].flatMap(([name, was]): Decision[] => {
    const is = kept.get(name);
    if (!is && (valueAt(was, 'storage') === true || listAt(older.json, 'status.storedVersions').includes(name))) {
      return [{ impact: Impact.REJECTED, summary: `The update is refused, because objects are stored in ${name}.` }];
    }
    if (valueAt(was, 'served') !== true) return is ? [] : [mayBeStored(name)];
    if (valueAt(is, 'served') === true) return [narrowed(name, was, is)];
    const users = [...comparison.after.objects, ...comparison.after.provided].filter(
      (each) => each.apiVersion === `${group}/${name}` && each.kind === kind && each.target.name === object.target.name,
    );
    const message = `${name} is no longer served, but ${listed(users.map(describeObject))} still uses it.`;
    return [users.length > 0 ? risky('api-version-in-use', message) : is ? SAFE : mayBeStored(name)];
  });
}

function mayBeStored(name: string | undefined): Decision {
  return risky('api-version-in-use', `The update is refused if ${name} is still in the CRD's status.storedVersions.`);
}

/** What harms in a bundle's CRD is as harmful in any other. */
function narrowed(name: string | undefined, ...versions: unknown[]): Decision {
  const [was, is] = versions.map((version) => objectAt(version, 'schema.openAPIV3Schema') ?? {});
  const changes = unsafeSchemaChanges(was, is);
  return risky(
    'narrower-schema',
    changes.length > 0 && `Stored objects may lose fields or no longer fit ${name}: ${listed(changes)}.`,
  );
}

function newQuota({ before, after }: EditedField): Decision {
  const [was, is] = [before, after].map((amount) => parseQuantity(String(amount)));
  return is === undefined || (was !== undefined && is >= was) ? SAFE : ADMISSION;
}

// What a role or a binding grants is judged in `impacts/rights`, from all that a subject holds.
const BINDING = harmless(on('', 'roleRef', REFUSED), on('', 'subjects', SAFE));
const WEBHOOKS: KindRow = {
  ...always('webhooks', ADMISSION),
  fields: [on('webhooks[]', 'timeoutSeconds', SAFE), on('', 'webhooks', ADMISSION)],
};

export const API_SERVER_ROWS: Readonly<Record<string, KindRow>> = {
  'APIService.apiregistration.k8s.io': always(
    'spec',
    risky('admission-change', 'While an API that is registered does not answer, no namespace can be deleted.'),
  ),
  [kinds.CLUSTER_ROLE]: harmless(
    on('metadata', 'labels', ({ field, after }) => (field.includes('aggregate') && after ? AGGREGATED : undefined)),
    on('', 'aggregationRule', AGGREGATED),
    on('', 'rules', SAFE),
  ),
  [kinds.CLUSTER_ROLE_BINDING]: BINDING,
  [kinds.CRD]: {
    added: SAFE,
    fields: [
      on('spec', 'group names.kind names.plural scope', REFUSED),
      on('spec', 'versions[].subresources', ifNew(SAFE)),
      on('spec', 'versions[].subresources', UNJUDGED),
      on('spec', 'names versions', SAFE),
    ],
    whole: harmToVersions,
  },
  LimitRange: { ...always('spec', ADMISSION), removed: SAFE },
  'MutatingAdmissionPolicy.admissionregistration.k8s.io': always('spec', ADMISSION),
  'MutatingAdmissionPolicyBinding.admissionregistration.k8s.io': always('spec', ADMISSION),
  'MutatingWebhookConfiguration.admissionregistration.k8s.io': WEBHOOKS,
  [kinds.NAMESPACE]: {
    added: SAFE,
    fields: [
      on('metadata', 'labels', ({ field }) =>
        field.includes('pod-security.kubernetes.io/enforce') ? ADMISSION : undefined,
      ),
    ],
  },
  'PriorityClass.scheduling.k8s.io': {
    added: ({ object }) => (object.json.globalDefault === true ? ADMISSION : SAFE),
    removed: ADMISSION,
    fields: [
      on('', 'preemptionPolicy value', REFUSED),
      on('', 'globalDefault', ADMISSION),
      on('', 'description', SAFE),
    ],
  },
  ResourceQuota: {
    added: ADMISSION,
    removed: SAFE,
    fields: [on('spec', 'hard', newQuota), on('spec', 'scopes', REFUSED)],
  },
  [kinds.ROLE]: harmless(on('', 'rules', SAFE)),
  [kinds.ROLE_BINDING]: BINDING,
  'RuntimeClass.node.k8s.io': { added: SAFE, removed: ADMISSION, fields: [on('', 'handler', REFUSED)] },
  [kinds.SERVICE_ACCOUNT]: harmless(on('', 'automountServiceAccountToken imagePullSecrets secrets', SAFE)),
  'ValidatingAdmissionPolicy.admissionregistration.k8s.io': always('spec', ADMISSION),
  'ValidatingAdmissionPolicyBinding.admissionregistration.k8s.io': always('spec', ADMISSION),
  'ValidatingWebhookConfiguration.admissionregistration.k8s.io': WEBHOOKS,
};
