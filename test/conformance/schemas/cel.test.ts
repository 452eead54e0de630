import { widget, widgetCrd } from '../../checks/rules/schema/samples';
import { CEL_RULES, CEL_SCHEMA, CEL_VALUE, ourOutcome } from '../../support/cel-rules';
import { useControlPlane } from '../../support/control-plane';

const plane = useControlPlane();

test('the API server and we make the same of each CEL rule', async () => {
  const rules = Object.values(CEL_RULES).flat();
  const validations = rules.map((rule, index) => ({
    rule,
    message: `rule ${index}.`,
    ...(rule.includes('oldSelf') && { optionalOldSelf: true }),
  }));
  await plane.installCrds([widgetCrd({ ...CEL_SCHEMA, 'x-kubernetes-validations': validations })]);
  const { body } = await plane.create(widget(CEL_VALUE), { dryRun: true });
  const causes: string[] = body.details.causes.map(({ message }: any) => message);
  expect(causes.filter((cause) => !/rule \d+\.$/.test(cause))).toEqual([]);

  const disagreements = rules.flatMap((rule, index) => {
    const cause = causes.find((each) => each.endsWith(`rule ${index}.`));
    const server = cause ? (/evaluating rule|no such overload/.test(cause) ? 'fails' : 'breaks') : 'holds';
    const ours = CEL_RULES.unchecked.includes(rule) ? 'holds' : ourOutcome(rule);
    return ours === server ? [] : [{ rule, ours, server, cause }];
  });
  expect(disagreements).toEqual([]);
});
