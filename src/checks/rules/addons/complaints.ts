import type { Fault } from '../../../manifests/fault';
import { describeObject } from '../../../manifests/manifest';
import { ManifestSet } from '../../../manifests/manifest-set';
import { childField } from '../../../support/fields';
import { derived } from '../../../support/on-first-use';
import { type Installed, installed } from '../../../views/addons/installed';
import { allPayloads, type Contents, type HeldObject, type Payload } from '../../../views/addons/payloads';
import type { Topic } from '../../../views/addons/statement-table';
import { type PayloadStatement, stated } from '../../../views/addons/statements';
import type { InnerViolation } from '../../cascade';
import type { Violation } from '../../rule';
import type { Subject } from '../../scopes';

/** What is wrong with one held object. */
export interface Complaint extends Omit<Violation, 'field' | 'object'> {
  readonly held: HeldObject;
  /** The field of the held object. */
  readonly at?: string;
}

/** Reports a complaint on the payload's holder. If it is about an object inside, the message names that. */
export function violationOf({ holder, field }: Payload, { held, at, ...complaint }: Complaint): Violation & Subject {
  if (held.json === holder.json) return { ...complaint, object: holder, field: at };
  const subject = held.kind ? describeObject(held) : 'A document';
  return {
    ...complaint,
    object: holder,
    held: held.json,
    field,
    message: `${subject} (${held.originOf(at)}): ${complaint.message}`,
  };
}

/** Reports a fault of a held object. Each field of each object in a payload can have a finding of its own. */
export function violationInside(payload: Payload, held: HeldObject, fault: Fault): InnerViolation {
  const { field: at, message, fix, severity } = fault;
  if (held.json === payload.holder.json) return { ...fault, object: payload.holder };
  const inner = `${childField('', `${payload.field} ${describeObject(held)}`)}.${at}`;
  return { ...violationOf(payload, { held, at, message: `${at}: ${message}`, fix, severity }), inner };
}

/** What is wrong with what an addon states. */
export type Objection = Omit<Complaint, 'at' | 'held'>;

/** A check of each value that a cluster's addons state on a topic. */
export function eachStatement(
  manifests: ManifestSet,
  topic: Topic,
  judge: (statement: PayloadStatement, on: Installed) => Objection | undefined,
): Violation[] {
  return installed(manifests).flatMap((on) =>
    stated(on, topic).flatMap((statement) => {
      const { payload, held, at, text } = statement;
      const objection = text ? judge(statement, on) : undefined;
      return objection ? violationOf(payload, { ...objection, held, at }) : [];
    }),
  );
}

/** A check of each held object on its own. */
export function eachHeldObject(
  judge: (held: HeldObject) => Omit<Complaint, 'held'> | undefined,
): (manifests: ManifestSet) => Violation[] {
  const complaintsOf = derived(({ objects }: Contents) =>
    objects.flatMap((held) => {
      const complaint = judge(held);
      return complaint ? [{ ...complaint, held }] : [];
    }),
  );
  return (manifests) =>
    allPayloads(manifests).flatMap((payload) =>
      complaintsOf(payload.contents).map((each) => violationOf(payload, each)),
    );
}
