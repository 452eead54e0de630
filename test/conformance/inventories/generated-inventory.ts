import fc from 'fast-check';

/** `%` stands for an inventory's own prefix, so that Ansible can read many in one run without their mixing. */
const PATTERNS = [
  ...['%a', '%b', '%B', '%c.example.com', '%a:2201', '%d:2202', '%n1', '%n02', '%g1'],
  ...['%n[1:3]', '%n[01:03]', '%n[08:11:2]', '%n[9:10]:2203', '%[a:c]', '%[y:B]', '%r[1:2]-[a:e:2].example.com'],
  ...['2001:db8:@::[1:2]', '2001:db8:@::a', '[2001:db8:@::b]:2204'],
];
const GROUPS = ['%g0', '%g1', '%G2', '%g-3', '%g_4', '%g5'];

const ADDRESSES = ['192.0.2.1', '192.0.2.2', '2001:db8::7', 'gw.example.com'];
const USERS = ['root', 'ops', 'a.b-c'];
const PORTS = ['22', '2222', '2_200', '0x20'];
const VALUES: Record<string, string[]> = {
  ansible_host: ADDRESSES,
  ansible_ssh_host: ADDRESSES,
  ansible_user: USERS,
  ansible_ssh_user: USERS,
  ansible_port: PORTS,
  ansible_ssh_port: ['22', '2022'],
  rack: ['r1', 'y', 'yes', 'True', 'off', '010', '1.50', '-3', '1e3', 'a=b', 'a b', 'a#b', "it's", 'a\\b'],
};

export interface Assignment {
  readonly name: string;
  readonly value: string;
  readonly quote: string;
}

const assignment = fc.constantFrom(...Object.keys(VALUES), 'rack', 'rack').chain((name) =>
  fc.record({
    name: fc.constant(name),
    value: fc.constantFrom(...VALUES[name]),
    quote: fc.constantFrom('', '', '"', "'"),
  }),
);
export const assignments = fc.uniqueArray(assignment, { maxLength: 3, selector: ({ name }) => name });

const host = fc.record({ pattern: fc.constantFrom(...PATTERNS), variables: assignments });
const hosts = fc.uniqueArray(host, { maxLength: 3, selector: ({ pattern }) => pattern });
const group = (index: number) =>
  fc.record({
    name: fc.constant(GROUPS[index]),
    hosts,
    children: fc.subarray(GROUPS.slice(index + 1)),
    variables: assignments,
    priority: fc.constantFrom(undefined, undefined, 0, 10),
    inFolder: fc.option(assignments, { freq: 2 }),
  });

export const inventories = fc.record({
  // Ansible's listing loses a host that is in no group and is named like one.
  loose: hosts.map((all) => all.filter(({ pattern }) => !GROUPS.includes(pattern))),
  groups: fc
    .tuple(...GROUPS.map((_, index) => group(index)))
    .chain((all) => fc.shuffledSubarray(all, { minLength: all.length })),
  hostFile: assignments,
  comment: fc.constantFrom('', '  # note'),
});

export type Generated = typeof inventories extends fc.Arbitrary<infer T> ? T : never;
type Host = Generated['loose'][number];

/** Quotes a value as asked, unless it cannot be written that way. */
function spell({ value, quote }: Assignment): string {
  if (value.includes("'")) return `"${value}"`;
  if (/[ \\]/.test(value)) return `'${value.replace('\\b', '\\\\b')}'`;
  return /^\d+[_x]/.test(value) ? value : quote + value + quote;
}

const withPriority = ({ variables, priority }: Generated['groups'][number]): Assignment[] =>
  priority === undefined
    ? variables
    : [...variables, { name: 'ansible_group_priority', value: String(priority), quote: '' }];

function asIni({ loose, groups, comment }: Generated, shared: Assignment[]): string[] {
  const hostLine = ({ pattern, variables }: Host) =>
    [pattern, ...variables.map((each) => `${each.name}=${spell(each).replace('\\\\b', '\\q')}`)].join(' ') + comment;
  const variableLines = (all: Assignment[]) => all.map((each) => `${each.name} = ${spell(each)}`);
  return [
    ...loose.map(hostLine),
    ...groups.flatMap((each) => [
      ...[`[${each.name}:vars]`, ...variableLines(withPriority(each))],
      ...[`[${each.name}:children]${comment}`, ...each.children.map((child) => child + comment)],
      ...['', '; hosts', `[${each.name}]`, ...each.hosts.map(hostLine)],
    ]),
    ...['[all:vars]', ...variableLines(shared)],
  ];
}

const block = (key: string, lines: string[]) => [`${key}:`, ...lines.map((line) => `  ${line}`)];
const yamlLines = (all: Assignment[]) => all.map((each) => `${each.name}: ${spell(each)}`);

function asYaml({ loose, groups }: Generated, shared: Assignment[]): string[] {
  const hostsOf = (all: Host[]) => all.flatMap(({ pattern, variables }) => block(`"${pattern}"`, yamlLines(variables)));
  const groupLines = groups.flatMap((each) =>
    block(each.name, [
      ...block('hosts', hostsOf(each.hosts)),
      ...block(
        'children',
        each.children.flatMap((child) => block(child, [])),
      ),
      ...block('vars', yamlLines(withPriority(each))),
    ]),
  );
  return [...block('all', [...block('hosts', hostsOf(loose)), ...block('vars', yamlLines(shared))]), ...groupLines];
}

/** An inventory, which comes first, and the variable files beside it. `shared` are the variables of `all`. */
export function filesOf(generated: Generated, index: number, shared: Assignment[]): Record<string, string> {
  const files: [string, string[]][] = [
    index % 2 ? ['hosts.yaml', asYaml(generated, shared)] : ['hosts.ini', asIni(generated, shared)],
    ['host_vars/%b/main.yml', yamlLines(generated.hostFile)],
  ];
  for (const { name, inFolder } of generated.groups) {
    if (inFolder) files.push([`group_vars/${name}.yml`, yamlLines(inFolder)]);
  }
  const own = (text: string) => text.replaceAll('%', `i${index}x`).replaceAll('@', String(index + 1));
  return Object.fromEntries(files.map(([path, lines]) => [own(path), own(`${lines.join('\n')}\n`)]));
}
