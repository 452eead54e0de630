import { AddonStrategy } from '../../cluster';
import { InputError } from '../../files/input-error';
import { readPayload } from '../../inputs/addons/payload-files';
import { partsOf } from '../../inputs/addons/payload-parts';
import { VENDOR_NAME_LABEL } from '../../kubernetes/labels';
import type { Manifest } from '../../manifests/manifest';
import { ByContent } from '../../support/by-content';
import { textAt } from '../../support/fields';
import { isSame } from '../../support/json';
import { entryOf } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import type { Adoption } from '../adoption';
import { call, type Code, member } from '../program/code';
import type { SideFiles } from '../program/side-files';
import { addonFolders, entriesOf } from './addon-folders';
import { holdersOf } from './addon-holders';
import { enumMember, filled, textMapAt, unless } from './values';
import type { Stack } from './worker-pool';

/** Adds a ClusterResourceSet that selects the stack's cluster by name, with its ConfigMaps. */
export function addAddon(adoption: Adoption, { handle: stack, cluster }: Stack, set: Manifest): void {
  const { holders, isShared } = holdersOf(adoption, set) ?? {};
  if (!holders) return;

  const { files } = adoption.program;
  const name = shortName(set.name, cluster.name);
  const folders = holders.flatMap((holder) => addonFolders(adoption.wanted).get(holder) ?? []);
  const sharedAs = isShared ? holders[0].name : undefined;
  const mayBePacked = holders.length === 1 && holders[0].name === (sharedAs ?? set.name) && !folders[0].isTemplate;
  const stem = sharedAs ?? (folders[0].name === holders[0].name ? set.name : name);
  const manifests = mayBePacked ? asManifests(files, holders[0], stem) : undefined;
  const clusterSelector = textMapAt(set.json, 'spec.clusterSelector.matchLabels', {
    [VENDOR_NAME_LABEL]: cluster.name,
  });
  const strategy = textAt(set.json, 'spec.strategy') ?? AddonStrategy.APPLY_ONCE;
  const options = {
    objectName: unless(set.name, `${cluster.name}-${name}`),
    manifests,
    configMaps: manifests
      ? undefined
      : folders.map((each) => files.addFolder('addons', each.name, each.text, each.files)),
    sharedAs,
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

const repackable = derived<SideFiles, ByContent<boolean>>(() => new ByContent());

/** The `manifests` of an addon that this library packed, if packing them again gives the same ConfigMap. */
function asManifests(files: SideFiles, holder: Manifest, stem: string): Code {
  const [[key, text], ...others] = entriesOf(holder);
  if (key !== 'manifests.yaml' || others.length > 0) return undefined;
  const repacks = (place: string): boolean => {
    try {
      return isSame(
        partsOf(readPayload(place)).map(({ value }) => value),
        [text],
      );
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  };
  const fits = entryOf(repackable(files), text, () => files.tryOut(text, repacks));
  return fits ? [files.add(['addons', `${stem}.yaml`], text)] : undefined;
}
