import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { AddonStrategy, Plan } from '../../src';
import { readObjects } from '../../src/files/object-reader';
import { GeneratedFiles } from '../../src/trees/generated-files';
import { NOTICE } from '../../src/trees/record';
import { calico, configMap, yamlFile } from '../support/addon-objects';
import { addCluster, hostsNamed, newFleet, synth } from '../support/fleet';
import { scratchFolder } from '../support/scratch';

const long = (word: string) => `${word} is a line of a long text\n`.repeat(100);
const payloads = ['one', 'two', 'six'].map((word) => yamlFile(calico(), configMap('notes', long(word))));

const cluster = fc.record({
  hosts: fc.integer({ min: 2, max: 3 }),
  kubernetesVersion: fc.constantFrom('1.34.2', '1.34.3'),
  manifests: fc.tuple(fc.constantFrom(...payloads)),
  strategy: fc.constantFrom(...Object.values(AddonStrategy)),
  isShared: fc.boolean(),
});

function treeOf(clusters: any[]): string {
  const app = newFleet();
  clusters.forEach(({ hosts, kubernetesVersion, manifests, strategy, isShared }, index) => {
    const stack = addCluster(app, `c${index}`, { kubernetesVersion, namespace: 'sites' });
    stack.addWorkerPool('general', { hosts: hostsNamed(`worker-${index}`, hosts) });
    const sharedAs = isShared ? `cni-${payloads.indexOf(manifests[0])}` : undefined;
    stack.addAddon('cni', { manifests, strategy, sharedAs });
  });
  synth(app);
  return app.outdir;
}

test('a plan is the same as when every file is parsed whole', () => {
  const some = fc.array(cluster, { minLength: 1, maxLength: 2 });
  let changes = 0;
  fc.assert(
    fc.property(some, some, some, (kept, older, newer) => {
      const [before, after] = [older, newer].map((changed) => treeOf([...kept, ...changed]));
      const quick = Plan.between(before, after, { showText: true });
      const shortcut = jest.spyOn(GeneratedFiles.prototype, 'objectsIn').mockReturnValue(undefined);
      const plain = Plan.between(before, after, { showText: true });
      shortcut.mockRestore();
      expect(quick.toJsonText()).toBe(plain.toJsonText());
      changes += quick.changes.length;
    }),
    { seed: 21, numRuns: 15 },
  );
  expect(changes).toBeGreaterThan(50);
});

const document = (name: string) =>
  `apiVersion: v1\nkind: Secret\nmetadata:\n  name: ${name}\ndata:\n  a: |\n${long('    it')}type: Opaque\n`;
const FIELDS = ['', 'kind', 'metadata.name', 'data', 'data.a', 'type', 'absent'];
const described = (objects: any[]) => objects.map(({ json, originOf }) => [json, FIELDS.map((at) => originOf(at))]);

test('files with one payload share its value', () => {
  const folder = scratchFolder({ 'a.yaml': NOTICE + document('a'), 'b.yaml': NOTICE + document('b') });
  const files = new GeneratedFiles();
  const [a, b] = ['a.yaml', 'b.yaml'].map((name) => files.objectsIn(join(folder, name))?.[0].json);
  expect([a?.metadata, b?.metadata]).toEqual([{ name: 'a' }, { name: 'b' }]);
  expect(a?.data).toBe(b?.data);
});

test('however a file was edited, it gives what the plain reader does, or is left to that reader', () => {
  const file = join(scratchFolder({ 'a.yaml': NOTICE + ['a', 'b'].map(document).join('---\n') }), 'a.yaml');
  const lines = readFileSync(file, 'utf8').split('\n');
  const edges = lines.flatMap((line, index) => (index > 0 && !line.startsWith('    it') ? index : []));
  const added = [
    '---',
    '...',
    'data:',
    'type: x',
    'x: "open',
    'y: shut"',
    'z: &a 1',
    'w: *a',
    '# note',
    '- item',
    '<<: {kind: Pod}',
    'kind: List',
    '\ufeffq: 1',
    'r: 1\rs: 2',
  ];
  const edit = fc.tuple(fc.constantFrom(...edges), fc.nat(1), fc.subarray(added, { maxLength: 1 }));
  let taken = 0;
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 3 }), (edits) => {
      const edited = [...lines];
      for (const [at, gone, put] of edits) edited.splice(at, gone, ...put);
      writeFileSync(file, edited.join('\n'));
      const objects = new GeneratedFiles().objectsIn(file);
      if (objects) expect(described(objects)).toEqual(described(readObjects(file)));
      taken += objects ? 1 : 0;
    }),
    { seed: 21, numRuns: 400 },
  );
  expect(taken).toBeGreaterThan(100);
});
