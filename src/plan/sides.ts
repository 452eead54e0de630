// Reads what a plan compares. Input that is not whole is refused, since what it lacks would look new, and so harmless.
import { statSync } from 'node:fs';
import { InputError } from '../files/input-error';
import { MACHINE, PREPROVISIONED_MACHINE } from '../kubernetes/kinds';
import { describeObject, type Manifest } from '../manifests/manifest';
import { ManifestSet } from '../manifests/manifest-set';
import { referencesOf, resolveReference } from '../manifests/references';
import { groupBy } from '../support/maps';
import { GeneratedFiles } from '../trees/generated-files';
import { type LoadedManifests, loadManifests } from '../trees/load';
import { STANDARD_INPUT } from '../trees/manifest-files';
import { NOTICE, type Reservation } from '../trees/record';
import type { Tree } from '../trees/trees';
import { holdsObjects, missingIdentity, signOfCut } from '../trees/wholeness';
import { clusters, hostsOf, machineGroups } from '../views/clusters';
import { LiveMachines } from '../views/live-machines';
import type { Comparison } from './comparison';
import { editsBetween } from './diff/edits';
import { clusterNameOf } from './membership';

/** The old side of a fleet that does not exist yet, on every system. */
const NOTHING = '/dev/null';

export interface Side {
  readonly manifests: ManifestSet;
  readonly reserved: readonly Reservation[];
}

export function readOldSide(path: string, generated: GeneratedFiles): Side {
  if (path === NOTHING) return { manifests: ManifestSet._from([]), reserved: [] };
  return readSide(path, generated, ` Did the command that wrote it fail? If nothing was there, pass ${NOTHING}.`);
}

export function readSide(path: string, generated = new GeneratedFiles(), advice = ''): Side {
  const loaded = loadManifests([path], { generated });
  const { manifests, trees, files } = loaded;
  for (const tree of trees) refuseDamage(tree, loaded, generated);
  if (manifests.objects.length === 0) throw new InputError(path, `this side holds no object.${advice}`);
  const empty = files.find((file) => file !== path && file !== STANDARD_INPUT && statSync(file).size === 0);
  if (empty) throw new InputError(empty, 'this file is empty. Did the command that wrote it fail?');
  for (const object of manifests.objects) {
    const missing = missingIdentity(object);
    if (missing) throw new InputError(object.originOf(), `this object has no ${missing}. Was the file cut short?`);
    refuseTwin(manifests, object);
  }
  return { manifests, reserved: trees.flatMap(({ record }) => record.reserved) };
}

/** A side that says two things of one object has no single meaning, as when a tree was copied into an earlier copy. */
function refuseTwin(side: ManifestSet, object: Manifest): void {
  const first = side.find(object.target, object.groupKind, object.name, object.namespace) ?? object;
  const [one, other] = [first._source.tree, object._source.tree];
  if (one && other && one !== other) {
    const problem = `this side has a second tree, ${other.folder}, and both hold ${describeObject(object)}.`;
    throw new InputError(one.folder, `${problem} Remove one of them.`);
  }
  if (first === object || (one && other) || editsBetween(first, object).length === 0) return;
  const problem = `${describeObject(object)} is also at ${first.originOf()}, with other content.`;
  throw new InputError(object.originOf(), `${problem} Keep one of them, or compare one cluster's files at a time.`);
}

function refuseDamage(tree: Tree, { manifests }: LoadedManifests, { whole }: GeneratedFiles): void {
  const recorded = new Map(tree.record.files.map((file) => [file.path, file]));
  const objectsIn = groupBy(manifests.objects, ({ _source }) => _source.file);
  for (const [path, file] of tree.taken) {
    if (!holdsObjects(path)) continue;
    // Only the start and the end of the text count here, so a file that is known to be whole is not read again.
    const [entry, text] = [recorded.get(path), whole.has(file) ? NOTICE : tree.read(path)];
    const sign = entry && signOfCut(entry, text, objectsIn.get(file) ?? []);
    if (sign) throw new InputError(file, `this file was cut short: ${sign}. Restore the tree from git.`);
    if (!entry && text.startsWith(NOTICE.trimEnd())) {
      throw new InputError(
        file,
        'the record does not list this generated file. Restore the record, or delete the file.',
      );
    }
  }
}

/** Refuses a bundle or dump that has a part of a cluster without the parts that it names and the new side writes. */
export function refuseLackingParts({ before, after }: Comparison): void {
  const users = [
    ...clusters(before).map(({ object }) => object),
    ...machineGroups(before).flatMap(({ object, machineTemplate }) => [object, machineTemplate ?? []].flat()),
  ];
  for (const reference of users.filter(({ _source }) => !_source.tree).flatMap(referencesOf)) {
    if (reference.row.external || reference.row.separable || resolveReference(before, reference)) continue;
    const successor = resolveReference(after, reference);
    if (!successor || successor.provided) continue;
    throw new InputError(
      reference.from.originOf(reference.field),
      `the old side lacks ${describeObject(successor)}, which ${describeObject(reference.from)} uses, so its changes ` +
        'cannot be seen. Was the file cut short, or that kind left out of the dump?',
    );
  }
}

/** Reads a dump of live machines, which must be of one of the sides' clusters. */
export function readMachines(path: string, sides: readonly ManifestSet[]): ManifestSet {
  const { manifests } = readSide(path);
  if (![MACHINE, PREPROVISIONED_MACHINE].some((kind) => manifests.ofKind(kind).length > 0)) {
    throw new InputError(path, 'it holds no machine. Save kubectl get machines,preprovisionedmachines -A -o yaml.');
  }
  const machines = new LiveMachines(manifests);
  const isMatched = (side: ManifestSet): boolean =>
    machineGroups(side).some(
      (group) =>
        machines.labelledFor(group, clusterNameOf(side, group.object)).length > 0 ||
        hostsOf(group.inventory).some(({ address }) => machines.on(address).length > 0),
    );
  if (sides.some(isMatched) || machineGroups(sides[0]).length === 0) return manifests;
  throw new InputError(
    path,
    'none of its machines is of a pool or on a host of either side. Is it of another cluster?',
  );
}
