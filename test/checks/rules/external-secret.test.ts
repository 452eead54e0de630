import { Checks } from '../../../src';
import { object, yaml } from '../../support/repositories';
import { scratchFile } from '../../support/scratch';

test.each<[object, string[]]>([
  [{ secretStoreRef: { name: 'a' }, dataFrom: [{ extract: { key: 'a' } }], target: { template: { data: {} } } }, []],
  [{ secretStorRef: { name: 'a' } }, ['error unknown-field spec.secretStorRef']],
  [{ dataFrom: [{ extract: { key: 'a', proprety: 'b' } }] }, ['error unknown-field spec.dataFrom[0].extract.proprety']],
  [{ fromALaterRelease: true }, ['warning unknown-field spec.fromALaterRelease']],
])('an ExternalSecret with %j', (spec, expected) => {
  const file = scratchFile('a.yaml', yaml(object('external-secrets.io/v1 ExternalSecret', 'a', { spec })));
  expect(Checks.runOnFiles([file]).map(({ severity, rule, field }) => `${severity} ${rule} ${field}`)).toEqual(
    expected,
  );
});
