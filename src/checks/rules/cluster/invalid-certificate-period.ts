import type { Fault } from '../../../manifests/fault';
import { numberAt } from '../../../support/fields';
import type { JsonObject } from '../../../support/json';
import { counted } from '../../../support/wording';
import { controlPlanes } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';
import { settingsFaults } from './canonical-faults';

const RENEWAL = 'spec.rolloutBefore.certificatesExpiryDays';
const VALIDITY = 'spec.kubeadmConfigSpec.clusterConfiguration.certificateValidityPeriodDays';
const CA_VALIDITY = 'spec.kubeadmConfigSpec.clusterConfiguration.caCertificateValidityPeriodDays';
const LEAST_RENEWAL = 7;
/** A machine that is due sooner than this keeps its control plane rolling. */
const LEAST_SERVICE = 7;
const DEFAULT_VALIDITY = 365;
const DEFAULT_CA_VALIDITY = 3650;

export const invalidCertificatePeriod: IRule = {
  id: 'invalid-certificate-period',
  severity: Severity.ERROR,
  summary:
    'Certificates are renewed at least 7 days early, outlast that lead by 7 days, and do not outlast their authority.',
  check: (manifests) => settingsFaults(controlPlanes(manifests), faultsOf),
};

function faultsOf(canonical: JsonObject): Fault[] {
  const faults: Fault[] = [];
  const renewal = numberAt(canonical, RENEWAL);
  const validity = numberAt(canonical, VALIDITY);
  const lifetime = validity ?? DEFAULT_VALIDITY;
  if (renewal !== undefined && renewal < LEAST_RENEWAL) {
    faults.push({
      field: RENEWAL,
      message: `Cluster API refuses a lead of ${counted(renewal, 'day')}.`,
      fix: `Use ${LEAST_RENEWAL} or more.`,
    });
  } else if (renewal !== undefined && lifetime - renewal < LEAST_SERVICE) {
    const due = renewal < lifetime ? `after ${counted(lifetime - renewal, 'day')}` : 'at once';
    const message = `Certificates last ${lifetime} days, so with a lead of ${renewal} each new machine is due for replacement ${due}.`;
    faults.push({ field: RENEWAL, message, fix: 'Shorten the lead, or let the certificates last longer.' });
  }
  const authority = numberAt(canonical, CA_VALIDITY) ?? DEFAULT_CA_VALIDITY;
  if (validity !== undefined && validity > authority) {
    faults.push({
      field: VALIDITY,
      message: `Certificates would outlast the ${authority} days of their authority.`,
      fix: `Use at most ${authority}.`,
    });
  }
  return faults;
}
