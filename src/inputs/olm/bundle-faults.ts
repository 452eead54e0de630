import { conforms, DNS_SUBDOMAIN } from '../../kubernetes/name-syntax';
import { listAt, textAt, textsAt } from '../../support/fields';
import { groupBy } from '../../support/maps';
import { type Bundle, crdsOf, deploymentsOf, installModesOf, nameOf, webhooksOf } from './bundle';
import { conversionWebhooksOf } from './render-webhooks';

const GUARDED_RESOURCES = /^(\*|(mutating|validating)webhookconfigurations?)$/i;

/** Returns the ways in which a bundle contradicts itself. Each completes the sentence "the bundle …". */
export function inconsistencies(bundle: Bundle): string[] {
  const crds = crdsOf(bundle.manifests).map(nameOf);
  const owned = textsAt(bundle.csv.json, 'spec.customresourcedefinitions.owned[].name');
  const deployments = deploymentsOf(bundle).map((deployment) => textAt(deployment, 'name') ?? '');
  const webhooks = webhooksOf(bundle);
  const converted = textsAt(conversionWebhooksOf(bundle), '[].conversionCRDs[]');
  const webhookName = (webhook: unknown): string => textAt(webhook, 'generateName') ?? '';
  return [
    ...absent(owned, crds).map((crd) => `owns the CRD ${crd} but does not hold it`),
    ...repeated(crds).map((crd) => `holds the CRD ${crd} twice`),
    ...repeated(deployments).map((deployment) => `has the deployment ${deployment} twice`),
    ...repeated(webhooks.map((each) => `${textAt(each, 'type')} ${webhookName(each)}`)).map(
      (each) => `has the ${each} twice`,
    ),
    ...[...deployments, ...webhooks.map(webhookName)]
      .filter((name) => !conforms(name, DNS_SUBDOMAIN))
      .map((name) => `names a deployment or webhook "${name}", which is no DNS subdomain`),
    ...absent(textsAt(webhooks, '[].deploymentName'), deployments).map(
      (name) => `has a webhook on ${name}, which is none of its deployments`,
    ),
    ...absent(converted, owned).map((crd) => `converts the CRD ${crd} but does not own it`),
    ...repeated(converted).map((crd) => `has two conversion webhooks for the CRD ${crd}`),
  ];
}

/** Where a bundle's webhooks reach further than OLM lets them. */
export function webhookOversteps(bundle: Bundle): string[] {
  const narrowModes = installModesOf(bundle)?.filter((mode) => mode !== 'AllNamespaces') ?? [];
  const converts = conversionWebhooksOf(bundle).length > 0;
  return [
    ...(converts && narrowModes.length > 0 ? [`has a conversion webhook and the install mode ${narrowModes[0]}`] : []),
    ...webhooksOf(bundle)
      .filter((webhook) => listAt(webhook, 'rules').some(couldLockOlmOut))
      .map((webhook) => `has a webhook, ${textAt(webhook, 'generateName')}, that could intercept OLM's own requests`),
  ];
}

function couldLockOlmOut(rule: unknown): boolean {
  const groups = textsAt(rule, 'apiGroups[]');
  if (groups.includes('*') || groups.includes('olm.operatorframework.io')) return true;
  return (
    groups.includes('admissionregistration.k8s.io') &&
    textsAt(rule, 'resources[]').some((each) => GUARDED_RESOURCES.test(each))
  );
}

function absent(wanted: readonly string[], present: readonly string[]): string[] {
  return [...new Set(wanted)].filter((name) => !present.includes(name));
}

function repeated(names: readonly string[]): string[] {
  return [...groupBy(names, (name) => name)].flatMap(([name, all]) => (all.length > 1 ? [name] : []));
}
