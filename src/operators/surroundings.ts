import { Chart } from 'cdk8s';
import type { Construct } from 'constructs';
import type { OlmRelease } from '../inputs/olm/olm-release';
import { type Release, releaseOf } from '../inputs/olm/releases';
import { targetOf } from '../manifests/target';
import { UserError } from '../support/user-error';

/** The release that a construct states, or else that of its cluster. */
export function releaseFor(construct: Construct, stated: OlmRelease | undefined): Release {
  const target = targetOf(construct);
  const release = releaseOf(stated ? stated.id : target.olm);
  if (release) return release;
  throw new UserError(
    `${construct.node.path}: the OLM release of the cluster "${target.name}" is not known. ` +
      `Set olm here or on the cluster, for example to OlmRelease.openShift('4.18') or OlmRelease.upstream('1.10.0').`,
  );
}

/** The scope for a construct's objects: itself, or a chart of its own when there is none above it. */
export function chartScope(construct: Construct): Construct {
  return construct.node.scopes.some(Chart.isChart) ? construct : new Chart(construct, 'Default');
}
