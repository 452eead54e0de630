import { KUBEADM_CONTROL_PLANE } from '../../kubernetes/kinds';
import { canonicalJson } from '../../manifests/canonical';
import { put } from '../../manifests/canonical/edit';
import type { Manifest } from '../../manifests/manifest';
import { objectAt, textAt, valueAt } from '../../support/fields';
import { type JsonObject, setKey } from '../../support/json';
import { derived, remembered } from '../../support/on-first-use';
import type { Bootstrap } from './bootstrap';
import { kubeadmOf } from './kubeadm';
import { controlPlaneRollout, poolRollout, type Rollout } from './rollout';

/** How many machines a control plane or a pool has, and how they are replaced. */
export interface GroupSettings {
  /** The object in canonical form, less its metadata, its cluster's name, its selector and its machines' template. */
  readonly canonical: JsonObject;
  /** With a leading `v`. */
  readonly version?: string;
  readonly versionField: string;
  /** Absent where it is not a whole number. */
  readonly replicas?: number;
  /** Absent where machines are replaced only once deleted by hand, or the settings are invalid. */
  readonly rollout?: Rollout;
}

const POOL_VERSION = 'spec.template.spec.version';

/** The fields left out of shared settings. They hold a group's own names, or are cached elsewhere. */
const LEFT_OUT: ReadonlySet<string> = new Set([
  'clusterName',
  'kubeadmConfigSpec',
  'machineTemplate',
  'selector',
  'template',
]);

/** Groups that write the same settings share the result, to be judged once. */
export function groupSettings(object: Manifest): GroupSettings {
  const { apiVersion, kind, groupKind, json } = object;
  const written = objectAt(json, 'spec');
  const spec: JsonObject = {};
  for (const key in written) if (!LEFT_OUT.has(key)) setKey(spec, key, written[key]);
  if (groupKind === KUBEADM_CONTROL_PLANE) {
    return ofControlPlane(kubeadmOf(object).shared)(JSON.stringify({ apiVersion, kind, spec }));
  }
  spec.template = { spec: { version: valueAt(json, POOL_VERSION) } };
  return ofPool(JSON.stringify({ apiVersion, kind, spec }));
}

const ofControlPlane = derived((bootstrap: Bootstrap) =>
  remembered((text): GroupSettings => {
    const canonical = canonicalJson(JSON.parse(text));
    put(canonical, 'spec.kubeadmConfigSpec', bootstrap.spec);
    return { ...sizeAndVersion(canonical, 'spec.version'), rollout: controlPlaneRollout(canonical) };
  }),
);

const ofPool = remembered((text): GroupSettings => {
  const settings = sizeAndVersion(canonicalJson(JSON.parse(text)), POOL_VERSION);
  return { ...settings, rollout: poolRollout(settings.canonical, settings.replicas ?? 0) };
});

function sizeAndVersion(canonical: JsonObject, versionField: string): GroupSettings {
  const written = valueAt(canonical, 'spec.replicas') ?? 1;
  const replicas = Number.isInteger(written) ? (written as number) : undefined;
  return { canonical, version: textAt(canonical, versionField), versionField, replicas };
}
