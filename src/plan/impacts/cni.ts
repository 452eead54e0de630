import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { listed } from '../../support/wording';
import { cniIn, cnisOf } from '../../views/addons/cni';
import { clusters } from '../../views/clusters';
import { isDeliveryObject } from '../appliers';
import { Impact } from '../change';
import type { Comparison } from '../comparison';
import { type Decision, risky } from '../kinds/row';

const nameOf = ({ name }: { name?: string }): string => name ?? 'of no known name';

/** An Application of the delivery has its cluster's name, which may be that of a CNI. */
const namesIn = (object: Manifest): string[] =>
  cniIn(object).flatMap((cni) => (isDeliveryObject(object) ? [] : nameOf(cni)));

function cnisOn(side: ManifestSet, target: string): string[] {
  const cluster = clusters(side).find(({ object }) => object.name === target);
  const found = cluster
    ? cnisOf(side, cluster).map(nameOf)
    : [...side.objects, ...side.provided].filter((each) => each.target.name === target).flatMap(namesIn);
  return [...new Set(found)];
}

/** Judges a new object that brings another CNI to a cluster that has one. */
export function judgeNewCni({ before, after }: Comparison, object: Manifest): Decision | undefined {
  const [name] = namesIn(object);
  if (!name) return undefined;
  const running = cnisOn(before, object.target.name);
  if (running.length === 0 || running.includes(name)) return undefined;
  const kept = cnisOn(after, object.target.name);
  if (running.some((each) => kept.includes(each))) {
    return risky('second-cni', `The CNI ${name} joins ${listed(running)}, and may take over the hosts' Pod network.`);
  }
  const summary = `Replaces the CNI ${listed(running)} with ${name}, so running Pods lose their network.`;
  return { impact: Impact.DESTRUCTIVE, summary };
}

/** Judges a deleted object that was the last of its CNI. */
export function judgeLostCni({ after }: Comparison, object: Manifest): Decision | undefined {
  const [name] = namesIn(object);
  const kept = name ? cnisOn(after, object.target.name) : [];
  if (!name || kept.includes(name)) return undefined;
  return {
    impact: Impact.DESTRUCTIVE,
    summary: `Deletes the CNI ${name}, so the Pods that use it lose their network.`,
  };
}
