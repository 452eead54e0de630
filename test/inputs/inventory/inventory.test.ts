import { join } from 'node:path';
import { Checks, type Hosts, Inventory } from '../../../src';
import { loginsInInventory, loginsOf } from '../../support/ansible-listing';
import { scratchFile, scratchFolder } from '../../support/scratch';
import { newStack } from '../../support/stack';

const read = (name: string, text: string) => Inventory.fromFile(scratchFile(name, text));
const linesOf = (inventory: Inventory) => inventory.group('all')._entries.map(({ origin }) => origin?.split(':').pop());

const INI = `[cp]
192.0.2.[1:2]
[gpu]
g1 ansible_host=192.0.2.3 ansible_port=2222
[all:vars]
ansible_user=ops
`;
const YAML = `cp:
  hosts:
    192.0.2.[1:2]:
gpu:
  hosts:
    g1: { ansible_host: 192.0.2.3, ansible_port: 2222 }
all:
  vars: { ansible_user: ops }
`;
const CSV = 'address,group,user,port\n192.0.2.1,cp,ops,\n192.0.2.2,cp,ops,\n192.0.2.3,gpu,ops,2222\n';
const PROVIDER = `kind: Secret
---
kind: PreprovisionedInventory
metadata: { name: cp }
spec:
  hosts:
    - address: 192.0.2.1
    - address: 192.0.2.2
  sshConfig: { user: ops }
---
kind: PreprovisionedInventory
metadata: { name: gpu }
spec: { hosts: [{ address: 192.0.2.3 }], sshConfig: { user: ops, port: 2222 } }
`;
const [cp, gpu] = [['ops@192.0.2.1 -', 'ops@192.0.2.2 -'], ['ops@192.0.2.3 2222']];
const LOGINS = { all: [...cp, ...gpu], cp, gpu, ungrouped: [] };

describe.each([
  ['hosts.ini', INI, ['2', '2', '4']],
  ['hosts', INI, ['2', '2', '4']],
  ['hosts.YML', YAML, ['3', '3', '6']],
  ['inventory', YAML, ['3', '3', '6']],
  ['hosts.csv', CSV, ['2', '3', '4']],
  ['bundle.yaml', PROVIDER, ['7', '8', '13']],
])('%s', (name, text, lines) => {
  test.each([
    ['clean', text],
    ['with a BOM and CRLF', `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['with no last line end', text.trimEnd()],
  ])('%s, it gives each host its login and line', (_, saved) => {
    const inventory = read(name, saved);
    expect(inventory.groupNames).toEqual(['all', 'cp', 'gpu']);
    expect(loginsInInventory(inventory)).toEqual(LOGINS);
    expect(linesOf(inventory)).toEqual(lines);
  });
});

describe('CSV', () => {
  test.each([
    ['semicolons', CSV.replaceAll(',', ';')],
    ['tabs', CSV.replaceAll(',', '\t')],
    ['every cell quoted', CSV.replace(/[^,\n]+/g, '"$&"')],
    ['spaces around cells', CSV.replaceAll(',', ' , ')],
    ['other letter case', CSV.replace('address,group,user', 'ADDRESS,Group,User').replace('2,cp', '2,CP')],
    ['a title and empty rows', `sep=,\nAll hosts, by "rack",,\n,,,\n${CSV.replaceAll('\n', '\n,,,\n\n')}`],
    ['an empty first column', CSV.replace(/^(?=.)/gm, ',')],
    ['whole numbers with a point', CSV.replace('2222', '2222.0')],
    ['SSH in the headings', CSV.replace('user,port', 'SSH User,ssh_port')],
    ['a repeated header', CSV + CSV],
    ['masks', CSV.replace(/\.2\.\d/g, '$&/24')],
    ['a comment that names the columns', `# Fill in user, address, group\n${CSV}`],
    ['a comment with an inch mark', CSV.replace('\n', '\n# the 19" rack\n#192.0.2.9,cp\n')],
    ['a header as a comment', `# ${CSV}`],
    ['a column headed #', `#,${CSV.replace(/\n(?=.)/g, '\n1,')}`],
    ['error values in the first column', `id,${CSV.replace(/\n(?=.)/g, '\n#N/A,')}`],
    ['a # within a cell of several lines', `note,${CSV.replace(/\n(?=.)/g, '\n"a\n# b",')}`],
  ])('with %s reads like a clean one', (_, text) => {
    expect(loginsInInventory(read('hosts.csv', text))).toEqual(LOGINS);
  });

  test('a host is in every group of its cell and of its rows', () => {
    const inventory = read('h.csv', 'address,group\n192.0.2.1,"a, b"\n192.0.2.1,c\n192.0.2.2,\n');
    expect(['a', 'B', 'c'].map((name) => inventory.group(name).addresses)).toEqual(Array(3).fill(['192.0.2.1']));
    expect(inventory.group('ungrouped').addresses).toEqual(['192.0.2.2']);
  });

  test('a group is the same however its accents are stored', () => {
    const inventory = read('h.csv', 'address,group\n192.0.2.1,Z\xfcrich\n192.0.2.2,zu\u0308rich\n');
    expect(inventory.group('z\xfcrich').addresses).toEqual(['192.0.2.1', '192.0.2.2']);
  });

  test('lines count the title and cells of several lines', () => {
    expect(linesOf(read('h.csv', 'Hosts\n\naddress,note\n192.0.2.1,"a\nb"\n\n192.0.2.2,\n'))).toEqual(['4', '7']);
  });

  test('a note of several lines may hold addresses', () => {
    const text = 'address,group,note\n192.0.2.1,a,"DNS:\n192.0.2.53, 192.0.2.54\nMoved, by Ann, today"\n';
    expect(read('h.csv', text).group('a').addresses).toEqual(['192.0.2.1']);
  });

  test('other columns are variables, in any letter case', () => {
    const all = read('h.csv', 'address,Rack\n192.0.2.1,A\n192.0.2.2,a\n192.0.2.3,b\n').group('all');
    expect(all.valuesOf('rack')).toEqual(['A', 'b']);
    expect(all.where('RACK', 'a').addresses).toEqual(['192.0.2.1', '192.0.2.2']);
  });
});

describe('an export with its own headings', () => {
  const path = scratchFile(
    'export.txt',
    'Name,Status,Address,IP (primary),Tags\n' +
      'a,Active,1 Main St,192.0.2.1/24,"cp, prod"\nb,Offline,,2001:DB8::2/64,prod\nc,Active,,192.0.2.4/32,\npdu,Active,,,power\n',
  );
  const options = { addressColumn: 'IP (Primary)', groupColumn: 'tags' };

  test('gives tags as groups, addresses without masks, and the rest as variables', () => {
    const inventory = Inventory.fromCsv(path, options);
    expect(inventory.groupNames).toEqual(['all', 'ungrouped', 'cp', 'prod', 'power']);
    expect(inventory.group('prod').addresses).toEqual(['192.0.2.1', '2001:db8::2']);
    expect(inventory.group('prod').where('Status', 'active').valuesOf('Address')).toEqual(['1 Main St']);
    expect(inventory.group('ungrouped').addresses).toEqual(['192.0.2.4']);
    expect(() => inventory.group('power').addresses).toThrow('export.txt:5: this row has no address');
    expect(() => inventory.group('prod').where('Tags', 'cp')).toThrow('nothing sets the variable Tags');
  });

  test.each(['-', '\u2013', '\u2014', 'N/A', 'None', 'TBD', 'DHCP', 'not yet'])(
    '%s is no address, and stops only a pool that has its row',
    (dash) => {
      const inventory = Inventory.fromCsv(
        scratchFile('d.csv', `IP (primary),Tags\n192.0.2.1/24,a\n${dash},b\n`),
        options,
      );
      expect(inventory.group('a').addresses).toEqual(['192.0.2.1']);
      expect(() => inventory.group('b').addresses).toThrow('d.csv:3: this row has no address');
    },
  );

  test('a mistyped address stops only a pool that has its row, and host names are still read', () => {
    const read = (rows: string) => Inventory.fromCsv(scratchFile('d.csv', `IP (primary),Tags\n${rows}`), options);
    const mixed = read('192.0.2.1,a\nnode1,a\nx.example,a\n192.0.2.1l,b\n');
    expect(mixed.group('a').addresses).toEqual(['192.0.2.1', 'node1', 'x.example']);
    expect(() => mixed.group('b').addresses).toThrow("d.csv:5: the host's address is neither");
    expect(read('alpha,a\nbeta,a\n').group('a').addresses).toEqual(['alpha', 'beta']);
  });

  describe('two devices with one address', () => {
    const rows = 'North,192.0.2.1/24,gpu\nSouth,192.0.2.1/24,"gpu,new"\nNorth,192.0.2.2/24,gpu\nNorth,192.0.2.2,old\n';
    const inventory = Inventory.fromCsv(scratchFile('d.csv', `Site,IP (primary),Tags\n${rows}`), options);
    const [gpu, added] = [inventory.group('gpu'), inventory.group('new')];
    const north = gpu.where('Site', 'North');

    test('each keep their own groups and values', () => {
      expect(north.addresses).toEqual(['192.0.2.1', '192.0.2.2']);
      expect(north.without(inventory.group('old')).addresses).toEqual(['192.0.2.1']);
      expect(added.within(gpu).valuesOf('Site')).toEqual(['South']);
    });

    test.each([
      ['a pool', () => newStack().addWorkerPool('p', { hosts: gpu })],
      ['plus', () => north.plus(added).addresses],
      ['without', () => north.without(added)],
      ['within', () => gpu.within(north)],
    ])('are refused where they meet in %s', (_, select) => {
      expect(select).toThrow(/d\.csv:[23]: this row and \S+d\.csv:[23] are different devices .* where\(/);
    });
  });

  test('a heading that is not there is named', () => {
    expect(() => Inventory.fromCsv(path, { ...options, groupColumn: 'Tag' })).toThrow('Did you mean Tags?');
    expect(() => read('h.csv', 'Name,IP Address\n')).toThrow("{ addressColumn: 'IP Address' }");
  });
});

describe('what no pool gets', () => {
  const warnings = (pools: Hosts[], ssh = {}) => {
    const stack = newStack();
    pools.forEach((hosts, index) => stack.addWorkerPool(`p${index}`, { hosts, ssh }));
    const findings = Checks.of(stack).run();
    return findings.filter(({ rule }) => rule === 'skipped-in-inventory').map(({ message }) => message);
  };
  const MERGED = 'rack,address,group\na,192.0.2.1,w\n,192.0.2.2,\nb,192.0.2.3,old\n,192.0.2.4,\n';

  test('rows below a merged cell are named once, if the program selects by it and no pool has them', () => {
    const named = [expect.stringMatching(/^No pool has \S+h\.csv:3\. /)];
    const [byGroup, byRack, rest] = [1, 2, 3].map(() => read('h.csv', MERGED));
    expect(warnings([byGroup.group('w'), byGroup.group('w')])).toEqual(named);
    expect(warnings([byRack.group('all').where('rack', 'a')])).toEqual(named);
    expect(warnings([rest.group('w'), rest.group('ungrouped')])).toEqual([]);
    expect(warnings([read('h.csv', 'address,group,note\n192.0.2.1,w,a\n192.0.2.2,old,\n').group('w')])).toEqual([]);
  });

  test('a row that starts with # is named, unless it is plainly a comment', () => {
    const all = read('h.csv', 'asset,address\n1,192.0.2.1\n#2,192.0.2.2\n# 3,192.0.2.3\n#note\n').group('all');
    expect(all.addresses).toEqual(['192.0.2.1']);
    expect(warnings([all])).toEqual([expect.stringMatching(/comment of \S+h\.csv:3, which/)]);
  });

  test("a group's encrypted file is named where the login could lie in it", () => {
    const folder = scratchFolder({
      'h.ini': '[a]\nh1\n[b]\nh2\n[top:children]\na\n',
      'group_vars/top': '$ANSIBLE_VAULT;1.1;AES256\n00',
    });
    const inventory = Inventory.fromFile(join(folder, 'h.ini'));
    expect(warnings([inventory.group('a')])).toEqual([expect.stringContaining('top is encrypted')]);
    expect(warnings([inventory.group('b')])).toEqual([]);
    expect(warnings([inventory.group('a')], { port: 22 })).toEqual([]);
    expect(() => inventory.group('a').valuesOf('rack')).toThrow('top is encrypted, and was not read');
  });
});

test('an empty variable, or a map with an address, is no misplaced host', () => {
  const text = 'a:\n  hosts:\n    h1:\n      dns2:\n      bmc: { ansible_host: b1 }\n      eth0.5: { mtu: 9000 }\n';
  expect(read('h.yaml', text).group('a').addresses).toEqual(['h1']);
});

test('a plain list takes comments, ports and IPv6', () => {
  const all = read('hosts.txt', '# rack 1\n192.0.2.1 # old\n\n[2001:db8::1]:2222\n2001:db8::2\n').group('all');
  expect(loginsOf(all)).toEqual(['-@192.0.2.1 -', '-@2001:db8::1 2222', '-@2001:db8::2 -']);
});

describe('variables', () => {
  const all = () =>
    read('h.ini', '[a]\nh1 gpu=True os=9.10 rack="r 1"\nh2 gpu=false\nh3\n[a:vars]\nrack=r2\n').group('all');

  test('where compares numbers and truth values by meaning, and sees what groups set', () => {
    expect(all().where('gpu', 'true').addresses).toEqual(['h1']);
    expect(all().where('os', '9.10').addresses).toEqual(['h1']);
    expect(all().where('rack', 'r2').addresses).toEqual(['h2', 'h3']);
    expect(all().where('rack', 'R2').addresses).toEqual([]);
  });

  test('one that nothing sets is taken for a misspelling', () => {
    expect(() => all().where('rak', 'r2')).toThrow('nothing sets the variable rak. Did you mean rack?');
  });

  test('a template or a vault value is an error only where it is used', () => {
    const text = 'a:\n  hosts:\n    h1:\n      ansible_user: "{{ me }}"\n      ansible_port: !vault x\n';
    const [host] = read('h.yaml', text).group('a')._entries;
    expect(host.address).toBe('h1');
    expect(() => host.user).toThrow('h.yaml:4: ansible_user is a Jinja template');
    expect(() => host.port).toThrow('h.yaml:5: ansible_port is encrypted');
  });

  test('a password cannot be read', () => {
    const hosts = read('h.ini', 'h1 ansible_become_pass=hunter2').group('all');
    expect(() => hosts.valuesOf('ansible_become_pass')).toThrow('never read');
  });

  test('group_vars outrank the groups of the file, and host_vars its hosts', () => {
    const folder = scratchFolder({
      'hosts.ini': '[a]\nh1 ansible_port=1\nh2 ansible_user=own\n[b]\nh3\n[a:vars]\nansible_user=file\n',
      'group_vars/all/login.yml': 'ansible_user: folder',
      'group_vars/all/vault.yml': '$ANSIBLE_VAULT;1.1;AES256\n00',
      'host_vars/h1.yaml': 'ansible_port: 2\nansible_host: 192.0.2.1',
      'host_vars/h3': '$ANSIBLE_VAULT;1.1;AES256\n00',
    });
    const inventory = Inventory.fromFile(join(folder, 'hosts.ini'));
    expect(loginsOf(inventory.group('a'))).toEqual(['folder@192.0.2.1 2', 'own@h2 -']);
    expect(() => inventory.group('b').addresses).toThrow(/hosts.ini:5: .* may be encrypted in .*h3/);
  });
});

test('an unknown group lists the ones that exist', () => {
  expect(() => read('h.ini', INI).group('gpus')).toThrow('Did you mean gpu? The groups are all, cp and gpu.');
});

const chain = (length: number) => Array.from({ length }, (_, index) => `[g${index}:children]\ng${index + 1}\n`);

test.each([
  ['h.ini:1: this range holds 1000000000 hosts', 'n[1:1000000000]'],
  ['h.ini:1: this range holds 1000000000 hosts', 'n[1:1000]-[1:1000]-[1:1000]'],
  ['h.ini:2: an inventory holds at most 100000 hosts', 'a[1:100000]\nb1'],
  ['h.ini:1: the range [9:1] ends before', 'n[9:1]'],
  ['h.ini:1: the range [01:100] has leading zeros', 'n[01:100]'],
  ['h.ini:1: a range is written as', 'n[1-9]'],
  ['h.ini:1: a range is written as', 'n[1:9:0]'],
  ['h.ini:1: a quote is not closed', 'h1 ansible_password="hunter2'],
  ['h.ini:1: expected a variable as name=value', 'h1 ansible_password=my hunter2'],
  ['h.ini:2: expected one host', '[a]\nansible_password=hunter2'],
  ['h.ini:1: expected one host', '192.0.2.1,192.0.2.2'],
  ['h.ini:1: a section is written as', '[my group]'],
  ['h.ini:1: a section is [a], [a:children] or [a:vars]', '[a:Vars]'],
  ['h.ini:2: this names a group that has no section', '[a:children]\nhunter2'],
  ['h.ini:1: this names a group that has no section', '[a:vars]\nx=1'],
  ['would contain itself', '[a:children]\nb\n[b:children]\na'],
  ['groups nest at most 100 deep', `${chain(5000).join('')}[g5000]`],
  ['groups nest at most 100 deep', `[g5000]\n${chain(5000).reverse().join('')}`],
  ['h.ini:1: this looks like YAML', 'all:\n  hosts:'],
  ['h.ini:1: Ansible ignores Ansible_Host', 'h1 Ansible_Host=192.0.2.1'],
  ['h.ini:1: ansible_host is a Jinja template', 'h1 ansible_host="{{ hunter2 }}"'],
  ['h.ini:3: the SSH user is not a user name', 'h1\n[all:vars]\nansible_user=ops ansible_password=hunter2'],
  ['h.ini:1: the SSH port is not', 'h1:70000'],
  ['h.ini: this is not UTF-8 text', Buffer.from('192.0.2.1\n', 'utf16le').toString()],
  ['h.ini: this is a script', '#!/bin/sh\nls'],
  ['h.txt:1: this single word among addresses', 'Servers\n192.0.2.1'],
  ["h.txt:1: the host's address is neither", '192.0.2.10-20'],
  ["h.txt:1: the host's address is neither", '192.0.2.010'],
  ["h.txt:1: the host's address is neither", '192.0.2.0/24'],
  ['h.yaml:2: expected hosts as keys', 'a:\n  hosts:\n    - h1'],
  ['h.yaml:4: this looks like a host', 'a:\n  hosts:\n    192.0.2.1:\n      192.0.2.2:'],
  ['h.yaml:4: this looks like a host', 'a:\n  hosts:\n    node9:\n      node10: { rack: a }'],
  ['h.yaml:4: this looks like a host', 'a:\n  hosts:\n    cp:\n      gpu1: { ansible_host: 192.0.2.2 }'],
  ['h.yaml:3: this looks like a host', 'a:\n  vars:\n    gpu.example.com:'],
  ['h.yaml:3: this looks like a host', 'a:\n  children:\n    192.0.2.2:'],
  ['h.yaml:2: the group a can hold only', 'a:\n  Hosts:\n    h1:'],
  ['h.yaml:3: not valid YAML', 'a:\n  vars: {}\n   ansible_password: hunter2'],
  ['h.yaml:1: this belongs to a dynamic inventory', 'plugin: netbox'],
  ['h.yaml:3: an Ansible inventory is one YAML document', 'a:\n---\nb:'],
  ['h.yaml: it holds Kubernetes objects, but no', 'apiVersion: v1\nkind: Secret'],
  ['h.yaml:18: each PreprovisionedInventory needs a name', `${PROVIDER}---\n${PROVIDER}`],
  ['h.csv: no column is headed "address"', 'ip,group\n192.0.2.1,a'],
  ['h.csv:1: columns 2 and 3 have the same heading', 'address,user,User'],
  ['h.csv:2: this row has no address', 'address,password\n,hunter2'],
  ['h.csv:2: this row has no address', 'address,group\nTBD,a'],
  ['h.csv:2: a quote here closes only', 'address,password\n192.0.2.1,"hunter2\n192.0.2.2,x"'],
  ['h.csv:2: a quote here closes only', 'password,address\n"hunter2,node1\nx",node2'],
  ['h.csv:2: this row has more cells', 'address,password\n192.0.2.1,my,hunter2'],
  ['h.csv:2: a quote is not closed', 'address,password\n192.0.2.1,hunter2"x'],
  ['h.csv:3: this host has another password at', 'address,password\n192.0.2.1,hunter2\n192.0.2.1,x'],
  ["h.csv:2: the host's address is neither", 'address,password\n192.0.2.1;hunter2'],
  ['h.csv:3: this single word among addresses', 'address\n192.0.2.1\nTotal'],
  ['h.csv:2: a cell holds an invisible', 'address,group\n192.0.2.1,cp\0'],
  ['h.csv:1: this host stands above the header', '192.0.2.1,hunter2\naddress,password'],
  ["h.csv:2: the host's address is neither", 'address\n192.0.2.0/24'],
  ["h.csv:2: the host's address is neither", 'address\n192.0.2.1/33'],
  ["h.csv:2: the host's address is neither", 'address\n192.0.2.1l'],
  ["h.ini:1: the host's address is neither", 'h1 ansible_host=192.0.2.l0'],
  ['h.csv:2: the file holds an unresolved merge conflict', 'address\n<<<<<<< a\nhunter2\n=======\n>>>>>>> b\n'],
  ['h.ini:1: the file holds an unresolved merge conflict', '<<<<<<< a\r\nhunter2\r\n=======\r\n>>>>>>> b'],
  ['h.csv:1: this is a Markdown code fence', '```\naddress\n192.0.2.1\n```'],
  ['h.ini:2: ansible_hots gives no address', 'h1 ansible_port=22 ansible_os=x\nh2 ansible_hots=192.0.2.2'],
  ['h.ini: the file is empty', '\n'],
  ['h.csv:3: this header differs', 'address,user\n192.0.2.1,a\naddress,port'],
])('refused, with no password in the message: %s', (message, text) => {
  const readAll = () => loginsInInventory(read(/^h\.\w+/.exec(message)?.[0] ?? 'h.ini', text));
  expect(readAll).toThrow(message);
  expect(readAll).not.toThrow('hunter2');
});
