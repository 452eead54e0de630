import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { onFile, readText } from '../../files/text-file';
import { parseYaml } from '../../files/yaml-reader';
import { compareText } from '../../support/json';
import { ansibleDialect, readVariables, YamlNode } from './ansible-yaml';
import type { GroupTree } from './group-tree';
import { MAX_INVENTORY_BYTES } from './limits';
import type { Variables } from './variables';

const EXTENSIONS = ['', '.yml', '.yaml', '.json'];

const isFolder = (path: string): boolean => onFile(path, () => statSync(path).isDirectory());
const namesIn = (folder: string): string[] => onFile(folder, () => readdirSync(folder)).sort(compareText);

function filesAt(path: string): string[] {
  if (!isFolder(path)) return [path];
  return namesIn(path)
    .filter((name) => !name.startsWith('.') && !name.endsWith('~') && EXTENSIONS.includes(extname(name)))
    .flatMap((name) => filesAt(join(path, name)));
}

/** Finds the files of a group or host: the first of `name`, `name.yml` and so on, or all that such a folder holds. */
function fileFinder(folder: string): (name: string) => string[] {
  const present = new Set(existsSync(folder) && isFolder(folder) ? namesIn(folder) : []);
  return (name) => {
    const extension = present.size > 0 ? EXTENSIONS.find((each) => present.has(name + each)) : undefined;
    return extension === undefined ? [] : filesAt(join(folder, name + extension));
  };
}

/** Nothing is returned for a file that Ansible Vault has encrypted whole. */
function readVariableFile(tree: GroupTree, file: string, into: Variables): Variables | undefined {
  const source = readText(file, MAX_INVENTORY_BYTES);
  if (source.startsWith('$ANSIBLE_VAULT')) return undefined;
  for (const document of parseYaml(source, file, ansibleDialect())) readVariables(tree, new YamlNode(document), into);
  return into;
}

/** Adds what `group_vars/` and `host_vars/` beside an Ansible inventory say. */
export function withVariableFolders(tree: GroupTree): GroupTree {
  const [ofGroup, ofHost] = ['group_vars', 'host_vars'].map((name) => fileFinder(join(dirname(tree.path), name)));
  for (const group of tree.groups.values()) {
    for (const file of ofGroup(group.name)) {
      if (!readVariableFile(tree, file, group.fileVariables)) tree.encryptedFiles.set(file, group);
    }
  }
  for (const host of tree.hosts.values()) {
    for (const file of ofHost(host.name)) {
      const variables = readVariableFile(tree, file, new Map());
      if (variables) host.assignments.push(variables);
      else host.encryptedFile = file;
    }
  }
  return tree;
}
