import { specHash } from '../../core/content-name';
import { DeviceTaintEffect } from '../../devices';
import {
  CLAIM_SPEC_FIELDS,
  DEVICE_CLASS,
  RESOURCE_CLAIM,
  RESOURCE_CLAIM_TEMPLATE,
} from '../../kubernetes/device-kinds';
import { DRA_VERSIONS, draVersionOf, STABLE_DRA_MINOR } from '../../kubernetes/dra-releases';
import { parseKubernetesVersion } from '../../kubernetes/kubernetes-version';
import { canonicalOf } from '../../manifests/canonical';
import type { Manifest } from '../../manifests/manifest';
import { targetOf } from '../../manifests/target';
import { listAt, objectAt, textAt, textsAt, valueAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';
import type { Adoption } from '../adoption';
import { call, type Code, construct, library, member } from '../program/code';
import type { Targets } from './targets';
import { duration, enumMember, filled, metadataOf, pinOf, textMapAt, unless, wholeAt } from './values';

/** The minors that write each version of the present model. v1alpha2 is another model, and keeps its L1s. */
const MINORS = Object.entries(DRA_VERSIONS).flatMap(([version, { first }]) => (version === 'v1alpha2' ? [] : first));

type ClassLookup = (name: string) => Code;

/** Adds the device classes, and then the claims and templates that name them. */
export function addDevices(adoption: Adoption, targets: Targets): void {
  const classes = new Map<string, Code>();
  for (const kind of [DEVICE_CLASS, RESOURCE_CLAIM, RESOURCE_CLAIM_TEMPLATE]) {
    for (const object of adoption.wanted.ofKind(kind)) {
      const minor = MINORS.find((each) => object.apiVersion.endsWith(`/${draVersionOf(each)}`));
      if (minor === undefined) continue;
      const keyOf = (name: string): string => `${object.target.name} ${name}`;
      const classOf: ClassLookup = (name) => classes.get(keyOf(name)) ?? call(library('DeviceClass.fromName'), name);
      const handle = adoption.attempt(object, 'L2', () =>
        add(adoption, targets.scopeOf(object), object, minor, classOf),
      );
      if (handle && kind === DEVICE_CLASS) classes.set(keyOf(object.name), handle);
    }
  }
}

function add(adoption: Adoption, scope: Code, object: Manifest, minor: number, classOf: ClassLookup): Code {
  const isTemplate = object.groupKind === RESOURCE_CLAIM_TEMPLATE;
  const suffix = `-${specHash(object.json)}`;
  const stem = isTemplate && object.name.endsWith(suffix) ? object.name.slice(0, -suffix.length) : object.name;
  const id = adoption.freeId(scope, stem, `${stem}-${object.kind.toLowerCase()}`);
  const implied = parseKubernetesVersion(targetOf(adoption.program.valueOf(scope)).kubernetesVersion)?.minor;
  const props = {
    metadata: metadataOf(object, id, stem),
    kubernetesVersion: draVersionOf(implied ?? STABLE_DRA_MINOR) === draVersionOf(minor) ? undefined : `1.${minor}`,
    ...(object.groupKind === DEVICE_CLASS ? classProps(object) : claimProps(object, classOf)),
    claimLabels: filled(textMapAt(object.json, 'spec.metadata.labels')),
    claimAnnotations: filled(textMapAt(object.json, 'spec.metadata.annotations')),
    pinnedName: isTemplate ? pinOf(object, stem) : undefined,
  };
  adoption.program.startParagraph();
  const handle = adoption.add(construct(library(object.kind), scope, id, props), stem);
  adoption.claim(member(handle, 'apiObject'), object);
  return handle;
}

function classProps({ json }: Manifest): JsonObject {
  const driver = /^device\.driver == "([\w.-]+)"$/.exec(textAt(json, 'spec.selectors[0].cel.expression') ?? '')?.[1];
  return {
    driver,
    selectors: selectorsOf(listAt(json, 'spec.selectors').slice(driver ? 1 : 0)),
    config: filled(listAt(json, 'spec.config').map(configOf)),
    extendedResourceName: textAt(json, 'spec.extendedResourceName'),
  };
}

function claimProps(claim: Manifest, classOf: ClassLookup): JsonObject {
  const devices = objectAt(canonicalOf(claim), `${CLAIM_SPEC_FIELDS[claim.groupKind]}.devices`);
  const subjects = (item: unknown): JsonObject => ({ requests: filled(textsAt(item, 'requests[]')) });
  return {
    requests: listAt(devices, 'requests').map((request) => ({
      ...requestOf(request, textAt(request, 'deviceClassName'), classOf),
      adminAccess: valueAt(request, 'adminAccess') === true || undefined,
      firstAvailable: filled(
        listAt(request, 'firstAvailable').map((each) =>
          requestOf(each, textAt(each, 'deviceClassName') ?? '', classOf),
        ),
      ),
    })),
    constraints: filled(
      listAt(devices, 'constraints').map((each) => ({
        matchAttribute: textAt(each, 'matchAttribute'),
        distinctAttribute: textAt(each, 'distinctAttribute'),
        ...subjects(each),
      })),
    ),
    config: filled(listAt(devices, 'config').map((each) => ({ ...configOf(each), ...subjects(each) }))),
  };
}

function requestOf(request: unknown, className: string | undefined, classOf: ClassLookup): JsonObject {
  return {
    name: textAt(request, 'name') ?? '',
    deviceClass: className === undefined ? undefined : classOf(className),
    selectors: selectorsOf(listAt(request, 'selectors')),
    count: unless(wholeAt(request, 'count'), 1),
    allDevices: textAt(request, 'allocationMode') === 'All' || undefined,
    capacity: filled(textMapAt(request, 'capacity.requests')),
    tolerations: filled(
      listAt(request, 'tolerations').map((each) => ({
        key: textAt(each, 'key'),
        value: textAt(each, 'value'),
        effect: enumMember('DeviceTaintEffect', DeviceTaintEffect, textAt(each, 'effect')),
        evictAfter: duration(wholeAt(each, 'tolerationSeconds')),
      })),
    ),
  };
}

function selectorsOf(selectors: readonly unknown[]): Code {
  return filled(selectors.map((each) => call(library('DeviceSelector.cel'), textAt(each, 'cel.expression') ?? '')));
}

function configOf(config: unknown): JsonObject {
  return { driver: textAt(config, 'opaque.driver') ?? '', parameters: objectAt(config, 'opaque.parameters') ?? {} };
}
