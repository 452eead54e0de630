import { BUILT_IN_RULES } from '../../src/checks/rules';
import { ruleReference } from '../../projenrc/rule-reference';

test('the reference has one row for each rule, and no two rules share an id', () => {
  const listed = [...ruleReference().matchAll(/^\| `([a-z\d-]+)` \| (?:error|warning) \| .+ \|$/gm)].map(
    ([, id]) => id,
  );
  expect(listed).toEqual([...new Set(BUILT_IN_RULES.map(({ id }) => id))]);
});
