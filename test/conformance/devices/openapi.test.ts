import { DEVICE_APIS } from '../../../schemas/devices';
import { DRA_VERSIONS, type DraVersion, isWithin } from '../../../src/kubernetes/dra-releases';
import { accepted, useControlPlane } from '../../support/control-plane';
import { differences } from '../../support/schema-comparison';
import { describeMinors } from './device-cluster';

const MEANT = [
  // A version has the fields, values and list keys of all its minors here.
  /: only here$|\.effect: enum|^status\.devices: list keys/,
  // Alternatives made it optional in 1.33, so a rule asks for it.
  /requests\[\]\.deviceClassName: required upstream/,
  // From 1.38 valueFrom can take its place.
  /consumesCounters\[\]\.counters\.\*\.value: required upstream/,
  // The server refuses all but labels and annotations there.
  /^spec\.metadata\.\w+: only upstream/,
  // The canonical form knows these defaults.
  /\.(adminAccess|operator): default/,
];

// The schemas' own tests compare 1.30 and 1.34.
describeMinors(
  'the OpenAPI',
  (minor) => minor > 30 && minor < 34,
  (minor) => {
    const apis = DEVICE_APIS.filter(({ version }) =>
      isWithin(Number(minor.slice(2)), DRA_VERSIONS[version as DraVersion]),
    );
    const served = apis.map(({ group, version }) => `${group}/${version}=true`);
    const plane = useControlPlane({
      minor,
      flags: ['--feature-gates=DynamicResourceAllocation=true', `--runtime-config=${served}`],
    });

    test.each(apis)('of $version has no kind or field that our schemas lack', async ({ group, version, kinds }) => {
      const { schemas } = accepted(await plane.raw('GET', `/openapi/v3/apis/${group}/${version}`)).components;
      const resolve = (ref: string) => schemas[ref.split('/').at(-1)!];
      const { resources } = accepted(await plane.raw('GET', `/apis/${group}/${version}`));
      expect(resources.length).toBeGreaterThan(3);
      for (const { kind, name, namespaced } of resources.filter((each: any) => !each.name.includes('/'))) {
        const ours = kinds.find((each) => each.kind === kind);
        expect(ours).toMatchObject({ plural: name, namespaced });
        const found = differences(ours!.schema, resolve(`io.k8s.api.resource.${version}.${kind}`), resolve);
        expect(found.filter((line) => !MEANT.some((meant) => meant.test(line)))).toEqual([]);
      }
    });
  },
);
