import fc from 'fast-check';
import { type IRule, Severity } from '../../../src/checks/rule';
import { RULES_BY_AREA } from '../../../src/checks/rules';
import { Manifest } from '../../../src/manifests/manifest';
import { ManifestSet } from '../../../src/manifests/manifest-set';
import { accepted, useControlPlane } from '../../support/control-plane';
import { describeUpstream } from '../../support/upstream';
import { crdFor } from '../../support/upstream-crds';
import { mutationsOf } from './mutations';
import { sampleOf, seedsOf } from './samples';
import { BUILT_IN_1_30, BUILT_IN_1_34, type Kind, KINDS, SERVER_1_30, SERVER_1_34 } from './servers';

/** How many of a kind's mutations are sent. `MUTATIONS_PER_KIND=100000` sends them all. */
const PER_KIND = Number(process.env.MUTATIONS_PER_KIND ?? 100);

/** Two releases of one CRD cannot share a server, so the older goes with the older Kubernetes. */
const isOlder = ({ api }: Kind) =>
  /x-k8s\.io\/v1beta1|operatorframework\.io\/v1alpha1/.test(`${api.group}/${api.version}`);
const custom = KINDS.filter(({ api }) => !api.builtIn && !api.noL1);

/** The rules that know what differs between releases, or what a built-in kind demands beyond its schema. */
const RULES_BY_GROUP: Record<string, readonly IRule[]> = {
  'olm.operatorframework.io': RULES_BY_AREA.operators,
  'resource.k8s.io': RULES_BY_AREA.devices,
};

/** What the server lets through by oversight, although nothing could read it. We refuse it. */
const OVERSIGHTS = [
  /invalid-value .* does not fit in 32 bits/,
  /wrong-type \S*(after|After|expires|timeAdded|pollInterval|[dD]ata(\.\S+)?) It must be a string, but is a list/,
  /wrong-type \S*vendorParameters(\[0\]\.parameters)? /,
];

/** What we refuse only when the CRD is given: an ExternalSecret's kind of generator, and the syntax of its schedule. */
const NEEDS_THE_CRD = /generatorRef\.kind: Unsupported value|syncWindows\S*\.schedule in body should match/;

/** The rules beyond the schema that report only what the server refuses. */
const AS_THE_SERVER =
  /^invalid-(capacity-policy|device-counter|named-resources|node-selector|resource-slice) |^device-limit-exceeded /;

/** Where those rules are stricter than the server of 1.34, whose oversight this is. */
const LOOSE_NAMES = /refuses a\/b\/c/;

function objectsOf({ apiVersion, kind, schema, api }: Kind): any[] {
  const spec = schema.properties?.spec;
  const bodies = seedsOf(kind, api.version) ?? [
    { ...(sampleOf(schema) as object), ...(spec && { spec: sampleOf(spec) }) },
  ];
  return bodies.map((body) => ({ apiVersion, kind, metadata: { name: 'sample' }, ...body }));
}

describeUpstream('the server agrees', () => {
  const verdicts = { accepted: 0, rejected: 0 };

  describe.each([
    ['1.30', SERVER_1_30, [...BUILT_IN_1_30, ...custom.filter(isOlder)]],
    ['1.34', SERVER_1_34, [...BUILT_IN_1_34, ...custom.filter((kind) => !isOlder(kind))]],
  ])('on Kubernetes %s', (minor, options, kinds) => {
    const server = useControlPlane(options);
    const target = { name: 'management', kubernetesVersion: `${minor}.3`, olm: 'upstream-1.11.0' };
    const crdOf = ({ api, plural }: Kind) => (api.builtIn ? undefined : crdFor(api, plural));
    beforeAll(async () => {
      await server.installCrds(kinds.flatMap((kind) => crdOf(kind) ?? []));
      // Otherwise admin access is refused for the state of the cluster, which no object shows.
      const labels = { 'resource.kubernetes.io/admin-access': 'true' };
      accepted(await server.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'default', labels } }));
    });

    function findings(rules: readonly IRule[], json: any, crd?: any) {
      const manifest = (each: any, provided: boolean) =>
        Manifest._from({ json: each, target, provided, originOf: () => 'sample' });
      const set = ManifestSet._from([manifest(json, false), ...(crd ? [manifest(crd, true)] : [])]);
      return rules.flatMap((rule) =>
        rule.check(set).map(({ field, message, severity = rule.severity }) => ({
          // Without the provider's own CRD, a warning is all that can be said of an unknown field.
          refuses: severity === Severity.ERROR || rule.id === 'unknown-field',
          text: `${rule.id} ${field} ${message}`,
        })),
      );
    }

    async function disagreements(kind: Kind, seed: any, count: number): Promise<string[]> {
      accepted(await server.create(seed, { dryRun: true }));
      const further = RULES_BY_GROUP[kind.api.group] ?? [];
      const aboutSeed = findings(further, seed).map(({ text }) => text);
      const all = mutationsOf(seed, kind.schema);
      const size = Math.min(count, all.length);
      const [chosen] = fc.sample(fc.subarray(all, { minLength: size, maxLength: size }), { seed: 1, numRuns: 1 });

      const judge = async ({ change, object }: ReturnType<(typeof all)[number]>): Promise<string[]> => {
        const reply = await server.create(object, { dryRun: true });
        if (reply.status === 429) throw new Error('The server is overloaded, which says nothing of the object.');
        verdicts[reply.ok ? 'accepted' : 'rejected']++;
        const byFurther = findings(further, object).filter(({ refuses, text }) => refuses && !aboutSeed.includes(text));
        const tooStrict = byFurther.find(({ text }) => AS_THE_SERVER.test(text) && !LOOSE_NAMES.test(text));
        if (reply.ok && tooStrict) return [`${change}: only we refuse: ${tooStrict.text}`];
        return [...new Set([undefined, crdOf(kind)])].flatMap((crd) => {
          const [first] = findings(RULES_BY_AREA.schema, object, crd).filter(({ refuses }) => refuses);
          const how = `${change}${crd ? ', by its CRD' : ''}`;
          if (reply.ok)
            return first && !OVERSIGHTS.some((each) => each.test(first.text))
              ? [`${how}: only we refuse: ${first.text}`]
              : [];
          return first || byFurther.length > 0 || (!crd && NEEDS_THE_CRD.test(reply.body.message))
            ? []
            : [`${how}: only the server refuses: ${reply.body.message.split('\n')[0]}`];
        });
      };
      const found: string[] = [];
      for (let start = 0; start < chosen.length; start += 8) {
        found.push(...(await Promise.all(chosen.slice(start, start + 8).map((mutate) => judge(mutate())))).flat());
      }
      return found;
    }

    test.each(kinds.map((kind) => [kind.apiVersion, kind.kind, kind] as const))('%s %s', async (_, __, kind) => {
      const seeds = objectsOf(kind);
      const found: string[] = [];
      for (const seed of seeds) found.push(...(await disagreements(kind, seed, PER_KIND)));
      expect(found).toEqual([]);
    });
  });

  test('on thousands of mutations, with many of each verdict', () => {
    expect(verdicts.accepted).toBeGreaterThan(1000);
    expect(verdicts.rejected).toBeGreaterThan(2000);
  });
});
