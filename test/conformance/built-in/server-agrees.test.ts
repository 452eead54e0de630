import fc from 'fast-check';
import { runRules } from '../../../src/checks/engine';
import { Manifest } from '../../../src/manifests/manifest';
import { ManifestSet } from '../../../src/manifests/manifest-set';
import { WORKLOAD_CASES } from '../../checks/rules/workload-cases';
import { SAMPLES, SECURED } from '../../support/built-in-samples';
import { accepted, type Reply, useControlPlane } from '../../support/control-plane';
import { type Mutant, mutationsOf } from './mutations';

/** How many mutations are sent at least. `BUILT_IN_MUTATIONS=100000` sends them all. */
const COUNT = Number(process.env.BUILT_IN_MUTATIONS ?? 2400);

/** The fields whose wiring the rules judge, as the server names them in a refusal. */
const WIRING = new RegExp(
  [
    /^spec\.template\.metadata\.labels|\.(schedule|timeZone|restartPolicy)$/,
    /\.volume(Mounts|Devices)\[\d+\]\.(name|mountPath)$|\.volumes\[\d+\]\.name$|\.volumeMounts\.subPath/,
    /\.ports(\[\d+\](\.(name|port|\w+Port|protocol))?)?$|\.(httpGet|tcpSocket|grpc|service)\.port/,
    /\.env(From)?(\[\d+\])?(\.(name|prefix|valueFrom|.*Ref\.(name|key|fieldPath|resource)))?$/,
    /\.resources(\.(requests|limits)|\[[a-z])/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

function isOurs({ status, body }: Reply, { kind }: any): boolean {
  const isWired = ({ field = '' }) =>
    WIRING.test(field) || (/Set$|^Deployment$|Controller$/.test(kind) && field.startsWith('spec.selector'));
  const causes: { field?: string }[] = body.details?.causes ?? [];
  // A volume whose source has a fault is also "not found" by its mounts.
  const hasBadSource = causes.some(({ field = '' }) => /\.volumes\[\d+\]\.(?!name$)/.test(field));
  // The server answers 400 to what it cannot decode: an unknown field, or a wrong type.
  return status === 400 || /violates PodSecurity/.test(body.message) || (!hasBadSource && causes.some(isWired));
}

const server = useControlPlane({ flags: ['--allow-privileged'] });
beforeAll(() => Promise.all(SECURED.map(async (namespace) => accepted(await server.create(namespace)))));

function errorsIn(json: any): string[] {
  const target = { name: 'management', kubernetesVersion: '1.34.3' };
  const manifests = [json, ...SECURED].map((each) =>
    Manifest._from({ json: each, target, provided: each !== json, originOf: () => 'sample' }),
  );
  return runRules(ManifestSet._from(manifests))
    .findings.filter(({ severity }) => severity === 'error')
    .map(({ rule, field, message }) => `${rule} ${field} ${message}`);
}

test('the server refuses just those cases of the unit tests that expect an error', async () => {
  const differing: string[] = [];
  for (const { title, object, finding } of WORKLOAD_CASES) {
    const { ok, body } = await server.create(object, { dryRun: true });
    if (ok !== /^(warning|$)/.test(finding)) differing.push(`${title}: ${body.message ?? 'accepted'}`);
  }
  expect(differing).toEqual([]);
});

test('we report each refusal for a name, a type or wiring, and no error on what the server accepts', async () => {
  const secured = SECURED.map(({ metadata }) => ({
    ...SAMPLES.Pod,
    metadata: { name: 'web', namespace: metadata.name },
  }));
  const samples = [...Object.values(SAMPLES), ...secured];
  const pools = samples.map(mutationsOf).flatMap(({ written, added }) => [written, added]);
  // An equal share of each pool, and more of the larger ones where the small ones run out.
  let share = Math.floor(COUNT / pools.length);
  while (share < COUNT && pools.reduce((sum, { length }) => sum + Math.min(length, share), 0) < COUNT) share++;
  const chosen = pools.flatMap((pool, seed) => {
    const size = Math.min(share, pool.length);
    return fc.sample(fc.subarray(pool, { minLength: size, maxLength: size }), { seed, numRuns: 1 })[0];
  });

  const counts = { accepted: 0, refused: 0, ours: 0, reported: 0 };
  const differing: string[] = [];
  const judge = async ({ change, object }: Mutant): Promise<void> => {
    const reply = await server.create(object, { dryRun: true });
    if (reply.status === 429) throw new Error('The server is overloaded, which says nothing of the object.');
    const [error] = errorsIn(object);
    counts[reply.ok ? 'accepted' : 'refused']++;
    if (reply.ok) {
      if (error) differing.push(`${change}: only we refuse: ${error}`);
      return;
    }
    if (error) counts.reported++;
    if (!isOurs(reply, object)) return;
    counts.ours++;
    if (!error) differing.push(`${change}: only the server refuses: ${reply.body.message}`);
  };
  for (let start = 0; start < chosen.length; start += 8) {
    await Promise.all(chosen.slice(start, start + 8).map((mutate) => judge(mutate())));
  }

  const percent = ((100 * counts.reported) / counts.refused).toFixed(1);
  console.log(
    `${chosen.length} mutations of ${Object.keys(SAMPLES).length} kinds: ${JSON.stringify(counts)}, ${percent}%`,
  );
  expect(differing).toEqual([]);
  expect(Math.min(counts.accepted, counts.ours)).toBeGreaterThan(chosen.length / 5);
}, 1_800_000);
