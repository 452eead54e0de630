import { writeFileSync } from 'node:fs';
import { RULES_BY_AREA } from '../src/checks/rules';

const TITLES: Readonly<Record<string, string>> = {
  app: 'Names and targets',
  props: 'Props',
  schema: 'Schemas',
  cluster: 'Clusters',
  files: 'Files on a node',
  repository: 'kustomize, Flux and Argo CD',
};

/** What holds for all the rules of an area, and what they cannot judge. */
const LIMITS: Readonly<Record<string, string>> = {
  secrets: `The rule reads every key and value, also inside addons, base64, gzip, data URLs and the tree's record. It finds:

- a value of a Secret, also inside an addon, a ConfigMap or a script;
- a private key, a password hash, a JWT, or a token with its issuer's prefix, such as \`ghp_\`;
- a login in a URL;
- a value under a telling name, such as \`API_TOKEN=x\`, \`--client-secret x\` or a host file named \`token\`;
- a password in a command, such as \`curl -u\`, \`docker login -p\` or \`kubectl create secret\`.

It passes encrypted values, public keys and certificates, names, paths, variables and templates. A password with none of
these signs, such as a bare argument of your own script, is not found.`,
  schema: `Built-in kinds are checked against their cluster's Kubernetes version, inside addons too.

| The cluster's version | An unknown field | An API version that is gone |
| --- | --- | --- |
| 1.27 to 1.38 | An error | An error |
| Any other | A warning | An error |
| Not given | An error, unless one of those minors has it | An error if it went by 1.27, else a warning |

Nothing reports a field that the server drops because its gate is off, or an alpha or beta version that it does not
serve. Alpha versions, most kinds that came after 1.34, and custom resources inside addons have no schema here.`,
  workloads: `In an operator's kind, such as a JobSet, these rules only warn, since the operator may complete the Pods. The server
can refuse more, such as a volume's mode or a probe without an action.`,
  cluster: `Flags and gates are known for one patch release of each minor from 1.30 to 1.34, and for etcd 3.5 and 3.6. Suppress the
rule for a name that a later patch added. On 1.35 to 1.37 an unknown name is a warning, and values have the limits of
1.34. On any other version, only a flag that is known to be gone is an error.

A value with a placeholder or \`$(VARIABLE)\` is not checked. Nor is a limit between two flags, when a patch or a script
may set one of them.`,
  files: `These rules read certificates, kubeconfigs, and the audit, admission, authentication, authorization, encryption,
scheduler and kubelet configuration. The kubelet's is judged after its kubeadm patches and flags.

A file's contents are not checked if it comes from a Secret, holds a template or is named by a command before kubeadm.
Nor are CEL expressions, the settings of scheduler plugins, and whether a JSON patch finds its path.`,
  operators: 'The rules that need no bundle or catalog also run on plain YAML.',
  devices: `The rules that read provided devices give a claim the benefit of the doubt. They do not count taints, shared counters,
shares of a capacity, derived attributes, node selectors or other claims, and do not match the selectors of v1alpha2. A
class that is not provided is taken to hold every device of the driver of that name, or else every device.

CEL is checked for syntax, names and common mistakes of type, but not for the server's limit on cost. A selector that
cannot be evaluated here matches every device, and the summary counts it.`,
  repository: `The kinds of Flux and Argo CD have schemas, which a CRD in the repository or in \`--provided\` overrides. A field that
resembles none of theirs is a warning, since a later release may have it. An ApplicationSet's generators are not checked.`,
};

/** Keeps a summary's own `|`, `<` and `*` from being read as Markdown. */
function cell(text: string): string {
  return text.replace(/[\\|<*]/g, '\\$&');
}

export function ruleReference(): string {
  const sections = Object.entries(RULES_BY_AREA)
    .filter(([, rules]) => rules.length > 0)
    .map(([area, rules]) => {
      const title = TITLES[area] ?? area[0].toUpperCase() + area.slice(1);
      const rows = rules.map(({ id, severity, summary }) => `| \`${id}\` | ${severity} | ${cell(summary)} |\n`);
      const limits = area in LIMITS ? `\n${LIMITS[area]}\n` : '';
      return `## ${title}\n\n| Rule | Severity | What it demands |\n| --- | --- | --- |\n${rows.join('')}${limits}`;
    });
  const introduction = `# Rules

<!-- Generated from the rules by \`npm run generate\`. -->

Every built-in rule, in the order in which they run. An error stops the synthesis; a warning does not. Some rules
lower or raise the severity of one case. You can [suppress a rule](how-to/suppress-a-finding.md) or
[write your own](how-to/write-a-rule.md).
`;
  return [introduction, ...sections].join('\n');
}

if (require.main === module) writeFileSync('docs/rules.md', ruleReference());
