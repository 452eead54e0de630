// The values of sound objects are given by a variable or a patch, one at a time. No rule may refuse the result.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkFiles } from '../../../src/checks/check-files';
import { SAMPLES, SECURED, withValue } from '../../support/built-in-samples';
import { soundBundle } from '../../support/bundle';
import { flux, yaml } from '../../support/repositories';
import { scratchFolder } from '../../support/scratch';

/** Every third value is tried, or all with ALL_VALUES=1. */
const STRIDE = process.env.ALL_VALUES ? 1 : 3;

type Path = (string | number)[];

function pathsIn(value: unknown, path: Path = []): [Path, unknown][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => {
    const below = [...path, Array.isArray(value) ? Number(key) : key];
    return [[below, child] as [Path, unknown], ...pathsIn(child, below)];
  });
}

/** A merge patch with one value, which names each item of a list on the way, or else has that list whole. */
function mergePatch(whole: any, [step, ...rest]: Path): unknown {
  if (step === undefined) return whole;
  if (!Array.isArray(whole)) return { [step]: mergePatch(whole[step], rest) };
  const item = whole[step as number];
  return item.name && rest[0] !== 'name' ? [{ name: item.name, ...(mergePatch(item, rest) as object) }] : whole;
}

const pointer = (path: Path) => path.map((step) => `/${String(step).replaceAll('/', '~1')}`).join('');

/** Each gives what the file holds in place of the value, and the patch that sets it. */
const WAYS: Record<string, (object: any, path: Path, value: unknown) => [unknown, unknown?]> = {
  variable: () => ['${VALUE}'],
  'merge patch': (object, path) => {
    const patch: any = mergePatch(object, path);
    const { apiVersion, kind, metadata } = object;
    return [undefined, { apiVersion, kind, ...patch, metadata: { ...patch.metadata, name: metadata.name } }];
  },
  'JSON patch': (_, path, value) => ['SET BY THE OVERLAY', [{ op: 'replace', path: pointer(path), value }]],
};

const restricted = (object: any) => withValue(object, ['metadata', 'namespace'], 'restricted');
const builtIn = ['CronJob', 'HorizontalPodAutoscaler', 'Ingress', 'PersistentVolumeClaim'].map((kind) => SAMPLES[kind]);
const GROUPS: [string, any[]][] = [
  ...builtIn.map((each): [string, any[]] => [each.kind, [each]]),
  ['a Deployment with its Service', [restricted(SAMPLES.Deployment), restricted(SAMPLES.Service), ...SECURED]],
  ['a cluster', JSON.parse(JSON.stringify(soundBundle().all))],
];

describe.each(Object.keys(WAYS))('a value from a %s', (way) => {
  test.each(GROUPS)('gives no error in %s', (_, objects) => {
    const postBuild = { substituteFrom: [{ kind: 'ConfigMap', name: 'all' }] };
    const folder = scratchFolder({ 'sync.yaml': yaml(flux('flux-system/a', './a', { postBuild })), 'a/a.json': '' });
    const errors = (all: unknown[], patches: object[]) => {
      writeFileSync(join(folder, 'a/a.json'), JSON.stringify({ apiVersion: 'v1', kind: 'List', items: all }));
      writeFileSync(join(folder, 'a/kustomization.yaml'), JSON.stringify({ resources: ['a.json'], patches }));
      return checkFiles([folder], {}).findings.filter(({ severity }) => severity === 'error');
    };
    expect(errors(objects, [])).toEqual([]);
    const found = objects.flatMap((object, index) =>
      pathsIn(object)
        .filter(([path]) => !/^\/(apiVersion|kind|metadata(\/name(space)?)?)$/.test(pointer(path)))
        // A merge patch finds an item by its name, so it cannot give one.
        .filter(([path]) => way !== 'merge patch' || !/\d\/name$/.test(pointer(path)))
        .filter((_, at) => at % STRIDE === index % STRIDE)
        .flatMap(([path, value]) => {
          const [written, patch] = WAYS[way](object, path, value);
          const target = { kind: object.kind, name: object.metadata.name };
          const all = objects.map((each, at) => (at === index ? withValue(each, path, written) : each));
          return errors(all, patch ? [{ patch: JSON.stringify(patch), target }] : []).map(
            (each) => `${object.kind} ${pointer(path)}: ${each.rule} ${each.object.kind} ${each.field}`,
          );
        }),
    );
    expect(found).toEqual([]);
  });
});
