import type { IConstruct } from 'constructs';
import { resolve } from 'node:path';
import { type ConfigMapFolder, readConfigMapFolder } from '../../inputs/addons/config-map-folder';
import { type PayloadDocument, readPayload } from '../../inputs/addons/payload-files';
import { partsOf, type PayloadPart } from '../../inputs/addons/payload-parts';
import { entryOf } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { UserError } from '../../support/user-error';
import { type AddonChart, joinChecks, renderChart, validateChart } from './addon-chart';

interface Source {
  readonly id: number;
  readonly documents: readonly PayloadDocument[];
}

const cacheOf = derived<IConstruct, { sources: Map<string | AddonChart, Source>; parts: Map<string, PayloadPart[]> }>(
  () => ({ sources: new Map(), parts: new Map() }),
);

/** How many parts an addon has must be known at once, so a chart is rendered now and may not change afterwards. */
function snapshot(scope: IConstruct, chart: AddonChart): PayloadDocument[] {
  const textOf = (all: readonly PayloadDocument[]): string => all.map(({ text }) => text).join('\0');
  const documents = renderChart(chart, scope);
  const name = `The AddonChart ${chart.node.id}`;
  if (documents.length === 0) throw new UserError(`${name} is empty. Add its constructs before you call addAddon.`);
  joinChecks(chart, scope);
  scope.node.addValidation({
    validate: () =>
      textOf(renderChart(chart, scope)) === textOf(documents)
        ? validateChart(chart)
        : [`${name} changed after addAddon took its objects. Finish it before that call.`],
  });
  return documents;
}

/** The parts of an addon. Within an app, each file is read once and each list of sources is packed once. */
export function payloadOf(scope: IConstruct, wanted: readonly (string | AddonChart)[]): readonly PayloadPart[] {
  const { sources, parts } = cacheOf(scope.node.root);
  const found = wanted.map((each) =>
    entryOf(sources, typeof each === 'string' ? resolve(each) : each, () => ({
      id: sources.size,
      documents: typeof each === 'string' ? readPayload(each) : snapshot(scope, each),
    })),
  );
  return entryOf(parts, found.map(({ id }) => id).join(), () => partsOf(found.flatMap(({ documents }) => documents)));
}

const foldersOf = derived<IConstruct, Map<string, ConfigMapFolder>>(() => new Map());

/** A ConfigMap's folder, which is read once within an app. */
export function folderOf(scope: IConstruct, path: string): ConfigMapFolder {
  return entryOf(foldersOf(scope.node.root), resolve(path), () => readConfigMapFolder(path));
}
