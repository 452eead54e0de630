import { derived } from '../../support/on-first-use';
import type { Installed } from './installed';
import type { Contents, HeldObject, Payload } from './payloads';
import { type AddonName, ROWS, type Topic } from './statement-table';
import { staticPodsOf } from './static-pods';

/** One thing that an addon says about its cluster. */
export interface Statement {
  readonly addon: AddonName;
  readonly topic: Topic;
  readonly held: HeldObject;
  /** The field of the held object. */
  readonly at: string;
  /** Empty where the addon gets the value from elsewhere. */
  readonly text: string;
}

export interface PayloadStatement extends Statement {
  readonly payload: Payload;
}

export const statementsIn = derived(({ objects }: Contents): readonly Statement[] =>
  objects.flatMap((held) =>
    ROWS.filter((row) => row.objects.test(`${held.groupKind} ${held.name}`)).flatMap(({ addon, states }) =>
      Object.entries(states).flatMap(([topic, read]) =>
        read(held.json)
          .filter(({ value }) => typeof value === 'string')
          .map(({ field, value }) => ({ addon, topic: topic as Topic, held, at: field, text: value as string })),
      ),
    ),
  ),
);

const statementsOn = derived(({ cluster, payloads }: Installed) =>
  payloads
    .concat(staticPodsOf(cluster))
    .flatMap((payload) => statementsIn(payload.contents).map((each) => ({ ...each, payload }))),
);

/** What a cluster's addons say on a topic. */
export function stated(on: Installed, topic: Topic): PayloadStatement[] {
  return statementsOn(on).filter((each) => each.topic === topic);
}
