import { run } from '@bufbuild/cel';
import { healthExpressions } from '../../src/delivery/flux/health';
import { setOf } from '../support/manifests';

/** As Flux decides: `failed` before `current`, and an expression that cannot be evaluated keeps it waiting. */
function verdict(type: string, conditions: string | undefined, generation = 2): string {
  const [apiVersion, kind] = type.split(' ');
  const [{ current, failed }] = healthExpressions(setOf([{ apiVersion, kind, metadata: { name: 'a' } }]).objects);
  const list = conditions?.match(/\S+/g)?.map((text) => {
    const [name, status, reason = ''] = text.split(/[=/]/);
    return { type: name, status, reason, observedGeneration: 2n };
  });
  const object: any = {
    metadata: { generation: BigInt(generation) },
    ...(conditions !== undefined && { status: list ? { conditions: list } : {} }),
  };
  if (failed && run(failed, object) === true) return 'failed';
  return run(current, object) === true ? 'healthy' : 'waiting';
}

const [CLUSTER, OLM] = ['cluster.x-k8s.io', 'olm.operatorframework.io'];

describe.each([
  {
    type: `${CLUSTER}/v1beta1 Cluster`,
    provisioning: 'Ready=False InfrastructureReady=True',
    healthy: 'Ready=True ControlPlaneReady=True',
    failedUpgrade: ['Ready=False/RollingUpdateInProgress ControlPlaneInitialized=True', 'failed'],
  },
  {
    type: `${CLUSTER}/v1beta2 Cluster`,
    provisioning: 'Available=False ControlPlaneInitialized=True',
    healthy: 'Available=True RollingOut=False',
    failedUpgrade: ['Available=True RollingOut=True', 'failed'],
  },
  {
    type: `${OLM}/v1 ClusterExtension`,
    provisioning: 'Installed=False/Failed Progressing=True/Retrying',
    healthy: 'Installed=True/Succeeded Progressing=True/Succeeded',
    failedUpgrade: ['Installed=True/Succeeded Progressing=False/Blocked', 'failed'],
  },
  {
    type: `${OLM}/v1alpha1 ClusterExtension`,
    provisioning: 'Resolved=True Unpacked=False Installed=Unknown',
    healthy: 'Resolved=True Unpacked=True Installed=True',
    failedUpgrade: ['Resolved=False/ResolutionFailed Unpacked=True Installed=True', 'waiting'],
  },
  {
    type: `${OLM}/v1 ClusterCatalog`,
    provisioning: 'Progressing=True/Retrying',
    healthy: 'Serving=True Progressing=True/Succeeded',
    // The earlier content is still served, so extensions can go on.
    failedUpgrade: ['Serving=True Progressing=True/Retrying', 'healthy'],
  },
  {
    type: 'catalogd.operatorframework.io/v1alpha1 ClusterCatalog',
    provisioning: 'Unpacked=False/Unpacking',
    healthy: 'Unpacked=True',
    failedUpgrade: ['Unpacked=False/UnpackFailed', 'waiting'],
  },
])('$type', ({ type, provisioning, healthy, failedUpgrade: [failedUpgrade, expected] }) => {
  // Waiting for a cluster would hold a worker of Flux.
  const unready = type.startsWith(CLUSTER) ? 'failed' : 'waiting';
  test(`is ${unready} while it is provisioned`, () => expect(verdict(type, provisioning)).toBe(unready));
  test('is healthy in the end', () => expect(verdict(type, healthy)).toBe('healthy'));
  test(`is ${expected} after a failed upgrade`, () => expect(verdict(type, failedUpgrade)).toBe(expected));
  test('is not healthy without a status or the condition', () => {
    expect(verdict(type, undefined)).not.toBe('healthy');
    expect(['', 'Other=True'].map((each) => verdict(type, each))).toEqual([unready, unready]);
  });
});

test('a Cluster is judged in whichever version the server shows it to Flux', () => {
  expect(verdict(`${CLUSTER}/v1beta1 Cluster`, 'Available=True RollingOut=False')).toBe('healthy');
  expect(verdict(`${CLUSTER}/v1beta1 Cluster`, 'Available=True RollingOut=True')).toBe('failed');
});

test('an extension is waited for while an upgrade is retried, or has not been seen', () => {
  const type = `${OLM}/v1 ClusterExtension`;
  expect(verdict(type, 'Installed=True Progressing=True/Retrying')).toBe('waiting');
  expect(verdict(type, 'Installed=True Progressing=True/Succeeded', 3)).toBe('waiting');
  expect(verdict(type, 'Installed=True Progressing=False/Blocked', 3)).toBe('waiting');
});
