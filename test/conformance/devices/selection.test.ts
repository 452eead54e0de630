import { readdirSync } from 'node:fs';
import { Comparison, DeviceClass, DeviceSelector, ResourceClaim } from '../../../src';
import { devicesIn } from '../../../src/inputs/dra/published-device';
import { analysisOf } from '../../../src/inputs/dra/selector-analysis';
import { evaluateSelector } from '../../../src/inputs/dra/selector-evaluation';
import { readObjects } from '../../../src/files/object-reader';
import { pod } from '../../checks/rules/devices/cases';
import { DEMANDS, SUPPLY } from '../../checks/rules/devices/supply-cases';
import { accepted } from '../../support/control-plane';
import { DEVICES, SELECTIONS } from '../../support/device-selections';
import { DRIVER, newPod, podSpec, sliceOf } from '../../support/devices';
import { setOf } from '../../support/manifests';
import { describeUpstream, upstream } from '../../support/upstream';
import { describeMinors, DeviceCluster, everyFeatureOf } from './device-cluster';

/** A typed selector for each attribute and capacity of a slice's last device. */
function selectorsFor({ driver, devices }: any): DeviceSelector[] {
  const { attributes = {}, capacity = {} } = devices.at(-1);
  const full = (name: string) => (name.includes('/') ? name : `${driver}/${name}`);
  const byAttribute = (name: string, { string, int, bool, version }: any) => {
    if (string !== undefined) return DeviceSelector.stringAttribute(name, string);
    if (int !== undefined) return DeviceSelector.intAttribute(name, Comparison.AT_LEAST, int);
    if (bool !== undefined) return DeviceSelector.boolAttribute(name, bool);
    return DeviceSelector.versionAttribute(name, Comparison.AT_MOST, version);
  };
  return [
    ...Object.entries(attributes).map(([name, value]) => byAttribute(full(name), value)),
    ...Object.entries<any>(capacity).map(([name, { value }]) =>
      DeviceSelector.capacityQuantity(full(name), Comparison.EQUAL_TO, String(value)),
    ),
  ];
}

describeMinors(
  'the real scheduler',
  (minor) => minor >= 31,
  (minor) => {
    const cluster = new DeviceCluster(minor, everyFeatureOf(minor));
    let count = 0;

    /** All the devices that the scheduler takes with a selector, on a node of their own. */
    async function scheduled(selector: DeviceSelector, devices: object[], driver = DRIVER): Promise<string[]> {
      const name = `case-${count++}-x`;
      await cluster.addNode(sliceOf(name, devices, driver));
      const stack = cluster.newStack();
      const deviceClass = new DeviceClass(stack.workload, `${name}-class`, { driver });
      const requests = [{ name: 'all', deviceClass, selectors: [selector], allDevices: true }];
      const user = newPod(stack.workload, name, {
        ...podSpec('main'),
        nodeSelector: { 'kubernetes.io/hostname': name },
      });
      new ResourceClaim(stack.workload, `${name}-claim`, { requests }).attachTo(user);
      await cluster.deploy(stack);
      const settled = await cluster.settled(name, /CEL/);
      return settled.spec.nodeName ? (await cluster.devicesOf(settled)).sort() : [settled.status.conditions[0].message];
    }

    test.each(SELECTIONS)('picks the same devices by %s', async (_, selector, picked) => {
      expect(await scheduled(selector, DEVICES)).toEqual([...picked].sort());
    });

    describeUpstream("on real drivers' slices", () => {
      test('picks the same devices as the checks, by every attribute and capacity', async () => {
        const files = readdirSync(upstream('dra/v1')).filter((name) => name.startsWith('slice-'));
        const specs = files.map((name) => readObjects(upstream('dra/v1', name))[0].json.spec as any);
        const cases = specs.flatMap((spec) => selectorsFor(spec).map((selector) => ({ selector, ...spec })));
        expect(cases.length).toBeGreaterThan(30);
        await Promise.all(
          cases.map(async ({ selector, driver, devices: published }) => {
            const devices = published.map(({ name, attributes, capacity }: any) => ({ name, attributes, capacity }));
            const ours = devicesIn(setOf([sliceOf('node', devices, driver)]).objects)
              .filter((device) => evaluateSelector(analysisOf(selector.expression), device) === true)
              .map(({ name }) => name);
            expect(await scheduled(selector, devices, driver)).toEqual(ours.sort());
          }),
        );
      });
    });
  },
);

describeMinors(
  'the real scheduler',
  (minor) => minor === 34,
  (minor) => {
    const cluster = new DeviceCluster(minor);
    const { plane } = cluster;

    beforeAll(async () => {
      for (const object of SUPPLY)
        await (object.kind === 'ResourceSlice' ? cluster.addNode(object) : plane.create(object));
    });

    // The first case can be met, so by the second the scheduler has seen the whole supply.
    test.each(DEMANDS)('agrees about a claim for %s', async (_, claim: any, canBeMet) => {
      const user = pod();
      for (const object of [claim, user]) accepted(await plane.create(object));
      const { spec } = await cluster.settled('user', canBeMet ? undefined : /cannot allocate all claims/);
      expect(spec.nodeName !== undefined).toBe(canBeMet);
      accepted(await plane.delete(user, { query: { gracePeriodSeconds: '0' } }));
      accepted(await plane.delete(claim));
      await plane.waitFor('the release of the devices', async () => (await plane.get(claim)).status === 404);
    });
  },
);
