import { type ApiObject, Chart } from 'cdk8s';
import { Construct, type IConstruct } from 'constructs';
import { ConfigMap, Secret } from '../../../imports/core_v1';
import { share } from '../../core/notes';
import type { PropProblem } from '../../core/prop-problems';
import type { ConfigMapFolder } from '../../inputs/addons/config-map-folder';
import { type PayloadPart, payloadSource, RESOURCE_SET_SECRET_TYPE } from '../../inputs/addons/payload-parts';
import { placement, placementOf } from '../../manifests/target';
import { isSame } from '../../support/json';
import { entryOf } from '../../support/maps';
import { derived } from '../../support/on-first-use';

const PAYLOAD_KEY = 'manifests.yaml';

/** All that an addon holds. */
export interface AddonContents {
  readonly parts: readonly PayloadPart[];
  readonly folders: readonly ConfigMapFolder[];
}

/** Makes the ConfigMaps and Secrets that hold an addon. Those of its parts are named after `stem`. */
export function addPayloads(scope: Construct, stem: string, { parts, folders }: AddonContents): ApiObject[] {
  const addAll = (isSecret: boolean, first: string): ApiObject[] =>
    parts
      .filter((part) => part.isSecret === isSecret)
      .map((part, index) => {
        const name = index === 0 ? first : `${first}-part-${index + 1}`;
        const props = { metadata: { name }, data: { [PAYLOAD_KEY]: part.value } };
        // The id is the same in every cluster. Ids become keys, and thousands of different ones slow down V8.
        const object = isSecret
          ? new Secret(scope, `Secret${index + 1}`, { ...props, type: RESOURCE_SET_SECRET_TYPE })
          : new ConfigMap(scope, `ConfigMap${index + 1}`, props);
        payloadSource.attach(object, part);
        return object;
      });
  return [
    ...folders.map(({ name, data }) => new ConfigMap(scope, name, { data })),
    ...addAll(false, stem),
    ...addAll(true, `${stem}-secrets`),
  ];
}

interface Shared {
  readonly firstUser: Construct;
  readonly contents: AddonContents;
  readonly chart: Chart;
  readonly payloads: readonly ApiObject[];
}

const sharedIn = derived<IConstruct, Map<string, Shared>>(() => new Map());

/**
 * The payloads that all addons with one shared name have in a namespace. They stand in a chart of their own, so that
 * they take no cluster's labels or dependencies, and stay in place when a cluster leaves.
 */
export function sharedPayloads(
  user: Construct,
  namespace: string,
  name: string,
  contents: AddonContents,
): { readonly payloads: readonly ApiObject[]; readonly problems: PropProblem[] } {
  const { root } = user.node;
  const { target } = placementOf(user);
  const key = JSON.stringify([target, namespace, name]);
  const shared = entryOf(sharedIn(root), key, () => {
    const home = new Construct(root, `shared-addon ${target} ${namespace} ${name}`);
    placement.attach(home, { target });
    const chart = new Chart(home, `addon-${name}`, { namespace });
    return { firstUser: user, contents, chart, payloads: addPayloads(chart, name, contents) };
  });
  share(shared.chart, user);
  const textsOf = ({ parts, folders }: AddonContents): unknown[] => [
    parts.map(({ value }) => value),
    folders.map((folder) => [folder.name, folder.data]),
  ];
  const problem: PropProblem = {
    rule: 'invalid-prop',
    field: 'spec.resources',
    message: `${shared.firstUser.node.path} also has sharedAs ${name} in this namespace, and holds other objects.`,
    fix: 'Give both addons the same files, or give one of them another sharedAs.',
  };
  return { payloads: shared.payloads, problems: isSame(textsOf(contents), textsOf(shared.contents)) ? [] : [problem] };
}
