import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Finding } from '../checks/rule';
import { InputError } from '../files/input-error';
import * as kinds from '../kubernetes/kinds';
import { SYNC_WAVE } from '../kubernetes/labels';
import { describeObject, Manifest } from '../manifests/manifest';
import { ManifestSet } from '../manifests/manifest-set';
import { recordKey } from '../trees/record';
import { Adoption } from './adoption';
import { withoutMarks } from './as-written';
import { addClusters } from './constructs/clusters';
import {
  chosenDelivery,
  DELIVERY_MARK,
  type DeliveryChoice,
  deliveryObjects,
  isDelivered,
  withoutImpliedGuards,
} from './constructs/delivery';
import { addDevices } from './constructs/devices';
import { addOperators } from './constructs/operators';
import { addSingleObjects } from './constructs/single-objects';
import { Targets } from './constructs/targets';
import { refuseCredentials } from './credentials';
import { asFleet } from './fleet';
import { type Input, type InputOptions, readInput } from './input';
import { call, type Code, member } from './program/code';
import { Program } from './program/program';
import { SideFiles } from './program/side-files';
import { addAssumptions, addEnforcements, addSuppressions } from './suppressions';
import { deliveryDifferences, verifyObjects } from './verify';

export interface AdoptOptions extends InputOptions {
  readonly delivery?: DeliveryChoice;

  /** The id of the OLM release on the clusters that get extensions, where no record of a tree names one. */
  readonly olm?: string;
  /** Whether the user agreed to credentials in the program. */
  readonly copySecrets?: boolean;
}

/** A program, and what is to be said about it. */
export interface Adopted {
  readonly adoption: Adoption;
  /** The errors that the program suppresses. */
  readonly suppressed: readonly Finding[];
  /** What a delivery would write otherwise than the tree has it. */
  readonly differing: readonly Manifest[];
}

/** What earlier tries at the program have shown. */
interface Lessons {
  /** The attempts that failed, with their errors. */
  readonly ruledOut: Map<string, string>;
  /** The objects whose Flux or Argo CD annotations differ from those that the delivery would write. */
  readonly ownMarks: Set<string>;
  /** The objects of which only Argo CD's wave differs. One more stage moves the waves of all. */
  readonly ownWaves: Set<string>;
}

/**
 * Returns a program that writes the objects in some files. Each try runs in memory and is compared with the files. An
 * object that came out differently takes a plainer form in the next try.
 */
export function adopt(paths: readonly string[], options: AdoptOptions = {}): Adopted {
  const input = readInput(paths, options);
  if (!options.copySecrets) refuseCredentials(input, paths);
  const lessons: Lessons = { ruledOut: new Map(), ownMarks: new Set(), ownWaves: new Set() };
  const scratch = mkdtempSync(join(tmpdir(), 'cdk8s-preprovisioned-'));
  try {
    for (let round = 1; ; round++) {
      const program = new Program(new SideFiles(join(scratch, `${round}`)));
      const adoption = new Adoption(program, input, wantedObjects(input, lessons, options), lessons.ruledOut);
      const adopted = tryProgram(adoption, lessons, options.delivery && chosenDelivery(input, options.delivery));
      if (adopted) return adopted;
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function tryProgram(
  adoption: Adoption,
  { ruledOut, ownMarks, ownWaves }: Lessons,
  delivery: Code,
): Adopted | undefined {
  const { program, failures, claims } = adoption;
  const targets = new Targets(adoption, delivery);
  addClusters(adoption, targets);
  addOperators(adoption, targets);
  addDevices(adoption, targets);
  program.startParagraph();
  addSingleObjects(adoption, targets);
  if (failures.size === 0) verifyObjects(adoption, targets);
  failures.forEach((error, attempt) => ruledOut.set(attempt, error));
  if (failures.size > 0) return undefined;
  refuseUnwritten(adoption, ruledOut);

  addAssumptions(adoption, targets);
  const differing = deliveryDifferences(adoption, targets);
  const known = ownMarks.size + ownWaves.size;
  for (const [key, { isOnlyInWave }] of differing) if (claims.has(key)) (isOnlyInWave ? ownWaves : ownMarks).add(key);
  if (ownMarks.size + ownWaves.size > known) return undefined;

  addEnforcements(adoption, targets.app);
  const suppressed = addSuppressions(adoption, targets.app);
  program.startParagraph();
  program.addUnrun(call(member(targets.app, 'synth')));
  program.rewrite((statements) => asFleet(statements, targets.app, program.files));
  return { adoption, suppressed, differing: [...differing.values()].map(({ object }) => object) };
}

function wantedObjects(input: Input, { ownMarks, ownWaves }: Lessons, { olm }: AdoptOptions): ManifestSet {
  const olmKinds = [kinds.CLUSTER_EXTENSION, kinds.CLUSTER_CATALOG, kinds.CLUSTER_CATALOG_V1ALPHA1];
  const withOlm = new Set(olmKinds.flatMap((kind) => input.manifests.ofKind(kind)).map(({ target }) => target));
  const targets = new Map(
    input.manifests.targets.map((each) => [each, withOlm.has(each) ? { ...each, olm: each.olm ?? olm } : each]),
  );
  const objects = [...input.objects]
    .filter(([key]) => !deliveryObjects(input).has(key))
    .map(([key, object]) => {
      const keepsMarks = ownMarks.has(key) || !isDelivered(input, object);
      const isImplied = (mark: string): boolean =>
        DELIVERY_MARK.test(mark) && !(mark === SYNC_WAVE && ownWaves.has(key));
      const json = keepsMarks ? object.json : withoutMarks(object.json, isImplied);
      return Manifest._from({ ...object._source, json, target: targets.get(object.target) ?? object.target });
    });
  return ManifestSet._from(withoutImpliedGuards(objects, ownMarks), [...targets.values()]);
}

function refuseUnwritten(adoption: Adoption, ruledOut: ReadonlyMap<string, string>): void {
  const object = adoption.wanted.objects.find((each) => adoption.isFree(each));
  if (!object) return;
  const why = ruledOut.get(`plain ${recordKey(object)}`);
  throw new InputError(object.originOf(), `cdk8s cannot write ${describeObject(object)}: ${why} Leave it out.`);
}
