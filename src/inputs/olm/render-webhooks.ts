import type { SourcedObject } from '../../files/object-reader';
import { listAt, numberAt, objectAt, textAt, valueAt } from '../../support/fields';
import { isObject, type JsonObject } from '../../support/json';
import { groupBy } from '../../support/maps';
import { type Bundle, deploymentsOf, nameOf, webhooksOf } from './bundle';
import { joinName } from './generated-names';
import type { Site } from './render';

const CONFIGURATIONS: ReadonlyMap<unknown, string> = new Map([
  ['MutatingAdmissionWebhook', 'MutatingWebhookConfiguration'],
  ['ValidatingAdmissionWebhook', 'ValidatingWebhookConfiguration'],
]);

/** The webhook configurations of a bundle, the Services behind them and, upstream, their certificates. */
export function renderWebhooks(bundle: Bundle, site: Site): JsonObject[] {
  const webhooks = webhooksOf(bundle).filter(isObject);
  const services = [...groupBy(webhooks, serviceName)].flatMap(([name, served]) => [
    service(bundle, name, served, site),
    ...(site.release.distribution === 'upstream' ? certificate(name, site) : []),
  ]);
  return [...webhooks.flatMap((webhook) => configuration(webhook, site)), ...services];
}

export function conversionWebhooksOf(bundle: Bundle): unknown[] {
  return webhooksOf(bundle).filter((webhook) => textAt(webhook, 'type') === 'ConversionWebhook');
}

/** Points a CRD at the webhook that converts it, if there is one. */
export function withConversion(object: SourcedObject, bundle: Bundle, site: Site): SourcedObject {
  const converter = conversionWebhooksOf(bundle).find((each) =>
    listAt(each, 'conversionCRDs').includes(nameOf(object)),
  );
  if (!converter || object.json.kind !== 'CustomResourceDefinition') return object;
  const conversionReviewVersions = listAt(converter, 'admissionReviewVersions');
  const webhook = { clientConfig: clientConfig(converter, site), conversionReviewVersions };
  const spec = { ...objectAt(object.json, 'spec'), conversion: { strategy: 'Webhook', webhook } };
  return { ...object, json: { ...object.json, spec } };
}

function serviceName(webhook: unknown): string {
  return joinName((textAt(webhook, 'deploymentName') ?? '').replaceAll('.', '-'), 'service');
}

function portOf(webhook: unknown): number {
  return numberAt(webhook, 'containerPort') || 443;
}

function clientConfig(webhook: unknown, { namespace }: Site): JsonObject {
  const path = textAt(webhook, 'webhookPath');
  return { service: { name: serviceName(webhook), namespace, path, port: portOf(webhook) } };
}

function configuration(webhook: JsonObject, site: Site): JsonObject[] {
  const kind = CONFIGURATIONS.get(webhook.type);
  if (!kind) return [];
  const name = (textAt(webhook, 'generateName') ?? '').replace(/-$/, '');
  const { type, generateName, deploymentName, containerPort, targetPort, webhookPath, conversionCRDs, ...settings } =
    webhook;
  const webhooks = [{ ...settings, name, clientConfig: clientConfig(webhook, site) }];
  return [{ apiVersion: 'admissionregistration.k8s.io/v1', kind, metadata: { name }, webhooks }];
}

function service(bundle: Bundle, name: string, webhooks: readonly JsonObject[], { namespace }: Site): JsonObject {
  const deployment = deploymentsOf(bundle).find((each) => valueAt(each, 'name') === webhooks[0].deploymentName);
  const ports = [...groupBy(webhooks, portOf)].map(([port, [{ targetPort }]]) => ({
    name: `${port}`,
    port,
    targetPort: targetPort ?? port,
  }));
  const spec = { ports, selector: objectAt(deployment, 'spec.selector.matchLabels') };
  return { apiVersion: 'v1', kind: 'Service', metadata: { name, namespace }, spec };
}

function certificate(serviceName: string, { namespace }: Site): JsonObject[] {
  const apiVersion = 'cert-manager.io/v1';
  const name = joinName(serviceName, 'cert');
  const issuer = joinName(name, 'selfsigned-issuer');
  const spec = { secretName: name, dnsNames: [`${serviceName}.${namespace}.svc`], issuerRef: { name: issuer } };
  return [
    { apiVersion, kind: 'Issuer', metadata: { name: issuer, namespace }, spec: { selfSigned: {} } },
    { apiVersion, kind: 'Certificate', metadata: { name, namespace }, spec },
  ];
}
