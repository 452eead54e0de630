import { AddonStrategy } from '../../cluster';
import { VENDOR_NAME_LABEL } from '../../cluster/cluster-context';
import { InputError } from '../../files/input-error';
import { readPayload } from '../../inputs/addons/payload-files';
import { partsOf } from '../../inputs/addons/payload-parts';
import { CONFIG_MAP } from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import { referencesOf, resolveReference } from '../../manifests/references';
import { textAt } from '../../support/fields';
import { isSame } from '../../support/json';
import type { Adoption } from '../adoption';
import { call, type Code, member } from '../program/code';
import { isStorable, safeName, type SideFiles } from '../program/side-files';
import { enumMember, filled, textMapAt, unless } from './values';
import type { Stack } from './worker-pool';

/** Adds a ClusterResourceSet that selects the stack's cluster by name, with its ConfigMaps. */
export function addAddon(adoption: Adoption, { handle: stack, cluster }: Stack, set: Manifest): void {
  const holders = [...new Set(referencesOf(set).map((each) => resolveReference(adoption.wanted, each)))]
    .filter((holder) => adoption.isFree(holder))
    .filter(fitsFolder);
  if (holders.length === 0) return;

  const { files } = adoption.program;
  const name = shortName(set.name, cluster.name);
  const manifests = holders.length === 1 && holders[0].name === set.name ? asManifests(files, holders[0]) : undefined;
  const clusterSelector = textMapAt(set.json, 'spec.clusterSelector.matchLabels', {
    [VENDOR_NAME_LABEL]: cluster.name,
  });
  const strategy = textAt(set.json, 'spec.strategy') ?? AddonStrategy.APPLY_ONCE;
  const options = {
    objectName: unless(set.name, `${cluster.name}-${name}`),
    manifests,
    configMaps: manifests ? undefined : holders.map((each) => files.addFolder('addons', each.name, entriesOf(each))),
    clusterSelector: filled(clusterSelector),
    strategy: enumMember('AddonStrategy', AddonStrategy, unless(strategy, AddonStrategy.RECONCILE)),
  };
  const handle = adoption.add(call(member(stack, 'addAddon'), name, options), name);
  holders.forEach((holder, index) => adoption.claim(member(handle, 'payloads', index), holder));
  adoption.claim(member(handle, 'clusterResourceSet'), set);
}

/** Returns an addon's name without its cluster's. This library puts that first, and the vendor puts it last. */
function shortName(name: string, cluster: string): string {
  if (name.startsWith(`${cluster}-`)) return name.slice(cluster.length + 1);
  return name.endsWith(`-${cluster}`) ? name.slice(0, -cluster.length - 1) : name;
}

function entriesOf({ json }: Manifest): [string, string][] {
  return Object.entries(textMapAt(json, 'data'));
}

function fitsFolder(holder: Manifest): boolean {
  const entries = entriesOf(holder);
  return (
    holder.groupKind === CONFIG_MAP &&
    entries.length > 0 &&
    new Set(entries.map(([key]) => key.toLowerCase())).size === entries.length &&
    [holder.name, ...entries.map(([key]) => key)].every((name) => safeName(name) === name) &&
    entries.every(([, text]) => isStorable(text) && !text.startsWith('\ufeff'))
  );
}

/** The `manifests` of an addon that this library packed, if packing them again gives the same ConfigMap. */
function asManifests(files: SideFiles, holder: Manifest): Code {
  const [[key, text], ...others] = entriesOf(holder);
  if (key !== 'manifests.yaml' || others.length > 0) return undefined;
  const repacks = files.tryOut(text, (place) => {
    try {
      return isSame(
        partsOf(readPayload(place)).map(({ value }) => value),
        [text],
      );
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  });
  return repacks ? [files.add(['addons', `${holder.name}.yaml`], text)] : undefined;
}
