import { runRules } from '../../src/checks/engine';
import { prerequisitesOf } from '../../src/checks/prerequisites';
import { put } from '../../src/manifests/canonical/edit';
import { loadManifests } from '../../src/trees/load';
import { Manifest } from '../../src/manifests/manifest';
import { ManifestSet } from '../../src/manifests/manifest-set';
import { allReferences } from '../../src/manifests/references';
import { EXAMPLES, synthExample } from '../support/examples';

test.each(EXAMPLES)('%s has no error, and no reference in it can break unnoticed', (example) => {
  const { manifests, suppression } = loadManifests([synthExample(example)]);
  expect(runRules(manifests, { suppression }).findings.filter(({ severity }) => severity === 'error')).toEqual([]);

  const references = allReferences(manifests);
  expect(references).not.toHaveLength(0);
  const unnoticed = references.filter(({ from, nameField, name, row }) => {
    const json = JSON.parse(JSON.stringify(from.json));
    put(json, nameField, `${name}x`);
    const broken = Manifest._from({ ...from._source, json });
    const all = [...manifests.objects, ...manifests.provided].map((each) => (each === from ? broken : each));
    const changed = ManifestSet._from(all, manifests.targets);
    const needed = prerequisitesOf(changed).flatMap(({ objects }) => objects.map((object) => object.name));
    if (row.external && needed.includes(`${name}x`)) return false;
    return !runRules(changed, { suppression }).findings.some(
      ({ object, field }) => object.name === from.name && field === nameField,
    );
  });
  expect(unnoticed.map(({ from, nameField }) => `${from.kind} ${from.name} ${nameField}`)).toEqual([]);
});
