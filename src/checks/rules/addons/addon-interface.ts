import { textAt } from '../../../support/fields';
import type { Installed } from '../../../views/addons/installed';
import { stated, type Statement } from '../../../views/addons/statements';
import { type IRule, Severity } from '../../rule';
import { eachStatement, type Objection } from './complaints';

/** A host names its network cards in the kernel's way or in systemd's, and hardly ever in both. */
const NAMING_SCHEMES = [/^eth(\d+|\+|\.\*)$/, /^en[opsx][\w+.*]*$/];

const schemeOf = (name: string): number => NAMING_SCHEMES.findIndex((scheme) => scheme.test(name));

function judge({ addon, held, text }: Statement, on: Installed): Objection | undefined {
  const { object, infrastructure, endpoint } = on.cluster;
  const own = textAt(infrastructure?.json, 'spec.virtualIP.interface');
  if (!own) return undefined;
  const names = stated(on, 'interface').flatMap((each) => (each.held === held ? each.text : []));
  if (names.includes(own) || names[0] !== text) return undefined;
  const says = `${addon} uses the interface ${text}, but the virtual IP of ${object.name} is on ${own}.`;
  if (stated(on, 'virtual-ip').some((each) => each.held === held && each.text === endpoint?.host)) {
    return {
      message: `${says} Both would announce the same address.`,
      fix: `Use ${own}, or leave the address to one.`,
    };
  }
  // Another name alone is no mistake: a host can have several cards.
  if (![own, ...names].every((name) => schemeOf(name) >= 0) || names.map(schemeOf).includes(schemeOf(own)))
    return undefined;
  return {
    message: `${says} A host rarely has names of both forms, so the addon was probably written for other hosts.`,
    fix: 'Use the name that `ip address` shows on the hosts.',
  };
}

export const addonInterface: IRule = {
  id: 'addon-interface',
  severity: Severity.WARNING,
  summary: "The network interface that an addon names fits the one that holds the cluster's virtual IP.",
  check: (manifests) => eachStatement(manifests, 'interface', judge),
};
