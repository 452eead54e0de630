import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../files/input-error';
import { parseObjects, type SourcedObject } from '../files/object-reader';
import { readBytes, readText, refuseConflict } from '../files/text-file';
import { kustomizeDialect, MAY_DIFFER_FOR_KUSTOMIZE } from '../files/yaml-dialect';
import { typeOf } from '../kubernetes/kinds';
import type { FileFault, FileRole } from '../manifests/layout';
import { objectAt, textAt } from '../support/fields';
import { isObject, isSame, type JsonObject } from '../support/json';
import { entryOf } from '../support/maps';
import { withoutDirectives, withQuotedAnnotations } from './edits';
import { IgnoreFiles } from './ignore-rules';
import { isEncryptedWhole, isOwnFile, isRegular } from './manifest-files';
import type { Spelling } from './spelling';

/** The API versions of files that look like objects, and that a program reads in place of a server. */
const TOOLS_VERSION = new RegExp(
  `^(builtin$|v1alpha1$|([\\w.-]+\\.)?(${[
    ...['config.k8s.io', 'audit.k8s.io', 'kubeadm.k8s.io', 'apiserver.k8s.io', 'kind.x-k8s.io', 'kind.sigs.k8s.io'],
    ...['backstage.io', 'eksctl.io', 'k3d.io', 'k0sctl.k0sproject.io', 'kpt.dev', 'skaffold', 'viaduct.ai'],
    ...['cli.kyverno.io', 'chainsaw.kyverno.io', 'kuttl.dev', 'ctlptl.dev', 'tanka.dev', 'score.dev', 'openslo'],
    ...['kubeone.k8c.io', 'mirror.openshift.io', 'meta.pkg.crossplane.io', 'dashboard.grafana.app'],
    'test.gatekeeper.sh',
  ]
    .join('|')
    .replaceAll('.', '\\.')})/)`,
);
const TOOLS_ANNOTATIONS = ['config.kubernetes.io/function', 'config.kubernetes.io/local-config'];

/** An `apiVersion` near the left margin. A playbook that holds an object has it further in. */
const MANIFEST_TEXT = /^[ \t{["'-]{0,5}apiVersion["']?[ \t]*:/m;
const TEMPLATE_TEXT = /\{\{|\{%|<%|#@|#%|^\s*(__\w+__|\$\{?\w+\}?)\s*$/;
/** ytt's code stands in comments, so its templates are sound YAML. */
const YTT_CODE = /^#@ ?(load\(|overlay\/|data\/values)|:[ \t]+#@ \S/m;
const YTT_OVERLAY = /^#@ ?overlay\//m;
const ARGO_CD_SKIP = /^[ \t]*#[ \t]*\+argocd:skip-file-rendering/m;
/** The files in which kuttl and Chainsaw keep the parts of objects that a test expects. */
const EXPECTATIONS = /^(\d+-(assert|errors?)\b.*|.*\bassert)\.ya?ml$/;

/** Whether a document that has the form of an object is the configuration of kustomize or of another tool. */
function isToolsOwn(json: JsonObject): boolean {
  const [apiVersion = '', kind = ''] = [textAt(json, 'apiVersion'), textAt(json, 'kind')];
  if ((apiVersion === 'v1' && kind === 'Config') || /^Zarf\w+Config$/.test(kind)) return true;
  // The input of OpenShift's installer, and of istioctl.
  if (kind === '' ? 'baseDomain' in json : kind === 'IstioOperator' && !textAt(json, 'metadata.name')) return true;
  // Porch serves its kinds on a cluster, unlike the rest of kpt.
  const isTools = TOOLS_VERSION.test(apiVersion) && !apiVersion.includes('porch.kpt.dev/');
  if (isTools && typeOf(apiVersion, kind).namespaced === undefined) return true;
  return isLocalConfig(json);
}

export function isLocalConfig(json: JsonObject): boolean {
  const annotations = objectAt(json, 'metadata.annotations') ?? {};
  return TOOLS_ANNOTATIONS.some((key) => (annotations[key] ?? 'false') !== 'false');
}

/** Whether a document is meant as an object, though it may lack or misspell one of the fields that say so. */
function isMeantAsObject(json: JsonObject): boolean {
  const keys = Object.keys(json).map((key) => key.toLowerCase());
  const signs = ['apiversion', 'kind', 'metadata', 'spec'].filter((key) => keys.includes(key)).length;
  const { namespaced } = typeOf(textAt(json, 'apiVersion') ?? '', textAt(json, 'kind') ?? '');
  return signs > 2 || namespaced !== undefined || (signs === 2 && isObject(json.metadata));
}

/** A template whose marks are all in quotes is sound YAML. No real name has a brace. */
function hasTemplatedName(json: JsonObject): boolean {
  return ['metadata.name', 'metadata.namespace'].some((field) => textAt(json, field)?.includes('{{'));
}

/** Whether a key has no value, as where ytt computes one. A ConfigMap that only holds such a template has none. */
function hasGap(value: unknown): boolean {
  return value === null || (typeof value === 'object' && Object.values(value).some(hasGap));
}

/** The objects of a file. */
export interface Content {
  readonly objects: readonly SourcedObject[];
  readonly hasVariables: boolean;
  /** Whether it has ytt's code, so that its objects are not whole. */
  readonly isYtt: boolean;
  /** Whether a comment tells Argo CD that it is no manifest. */
  readonly isSkippedByArgoCd: boolean;
  readonly mayDifferForKustomize: boolean;
}

/** Reads the files of a repository, each once, and keeps what it learns of those that hold no objects. */
export class Survey {
  public readonly skipped = new Map<string, FileRole>();
  public readonly faults = new Map<string, FileFault>();
  /** The patches that are parts of objects, each once. */
  public readonly parts = new Map<string, SourcedObject>();
  private readonly readings = new Map<string, Content | { error: InputError; text?: string }>();
  /** The paths whose absence is a fault, by that fault's key. */
  private readonly absent = new Map<string, string>();
  private readonly kustomized = new Map<string, Content>();
  private readonly charts = new Map<string, string | undefined>();

  public readonly sourceIgnores = this.ignoreFiles('.sourceignore');
  public readonly gitIgnores = this.ignoreFiles('.gitignore');

  constructor(public readonly spelt: Spelling) {}

  /** `absent` is the path that the fault misses. */
  public fault(fault: FileFault, absent?: string): void {
    const key = `${fault.origin} ${fault.message}`;
    this.faults.set(key, fault);
    if (absent !== undefined) this.absent.set(key, absent);
  }

  /** Counts the absent paths that another repository supplies as remote sources, in place of their faults. */
  public excuse(isSupplied: (path: string) => boolean): void {
    for (const [key, { origin }] of this.faults) {
      const path = this.absent.get(key);
      if (path === undefined || !isSupplied(path)) continue;
      this.faults.delete(key);
      this.skip(origin, 'remote');
    }
  }

  /** Notes a fault for which kustomize builds nothing. */
  public refuse(origin: string, problem: string, fix: string, absent?: string): void {
    this.fault({ rule: 'invalid-kustomization', origin, message: `${problem} kustomize refuses that.`, fix }, absent);
  }

  public skip(file: string, role: FileRole): undefined {
    if (this.skipped.get(file) !== 'unreadable') this.skipped.set(file, role);
    return undefined;
  }

  /** Runs a reader, and turns its refusal into a finding. */
  public attempt<T>(file: string, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return this.unreadable(file, error);
    }
  }

  /** The objects of a file that the user or a kustomization names as a manifest. */
  public named(file: string): Content | undefined {
    const reading = this.read(file);
    return 'error' in reading ? this.unreadable(file, reading.error) : this.forServers(file, reading);
  }

  /** The objects of a file that was found in a folder, where it may be any tool's. */
  public found(file: string, byFlux = false): Content | undefined {
    const chart = this.chartAround(dirname(file));
    if (chart && /^(Chart|requirements|values.*)\.(ya?ml|json)$/.test(basename(file))) return this.skip(file, 'helm');
    if (EXPECTATIONS.test(basename(file))) return this.skip(file, 'other');
    const reading = this.read(file);
    const isMarked = 'error' in reading ? ARGO_CD_SKIP.test(reading.text ?? '') : reading.isSkippedByArgoCd;
    if (isMarked && !byFlux) return this.skip(file, 'other');
    if (this.isInTemplates(file) && ('error' in reading || readText(file).includes('{{'))) {
      return this.skip(file, 'helm');
    }
    if ('error' in reading) {
      const { text, error } = reading;
      if (text !== undefined && !MANIFEST_TEXT.test(text)) return this.skip(file, 'other');
      const isTemplate = text !== undefined && !isOnlyTextTemplated(text);
      return isTemplate ? this.skip(file, 'template') : this.unreadable(file, error);
    }
    const documents = reading.objects.map(({ json }) => json);
    if (documents.some(hasTemplatedName) || reading.isYtt) return this.skip(file, 'template');
    if (documents.length === 0 || documents.some(isMeantAsObject)) return this.forServers(file, reading);
    return this.skip(file, documents.some(({ sops }) => isObject(sops)) ? 'encrypted' : 'other');
  }

  /** The objects of a file as kustomize writes them. `content` has them as kubectl reads them. */
  public throughKustomize(file: string, content: Content): Content {
    return entryOf(this.kustomized, file, () => {
      const reread = (): SourcedObject[] =>
        parseObjects(readText(file), file, 0, kustomizeDialect())
          .filter(({ json }) => !isToolsOwn(json))
          .map((each, index) => (isSame(each.json, content.objects[index]?.json) ? content.objects[index] : each));
      const objects = content.mayDifferForKustomize ? (this.attempt(file, reread) ?? []) : content.objects;
      return { ...content, objects: objects.map(withQuotedAnnotations) };
    });
  }

  /** Takes the objects of a file for patches. */
  public keepAsParts(file: string): void {
    for (const { json, originOf } of this.found(file)?.objects ?? []) {
      this.parts.set(originOf(), { json: withoutDirectives(json) as JsonObject, originOf });
    }
  }

  /** Whether a file is among a Helm chart's templates. */
  public isInTemplates(file: string): boolean {
    const chart = this.chartAround(dirname(file));
    return chart !== undefined && resolve(file).startsWith(join(chart, 'templates', '/'));
  }

  /** Whether a file holds a document that is neither for a server nor marked as one that kustomize drops. */
  public hasStray(file: string): boolean {
    const reading = this.read(file);
    const isStray = ({ json }: SourcedObject): boolean =>
      !isLocalConfig(json) && (isToolsOwn(json) || (this.skipped.has(file) && !isMeantAsObject(json)));
    return 'error' in reading || reading.objects.some(isStray);
  }

  /** All the documents of a file, whoever they are for. None if it cannot be read. */
  public documentsIn(file: string): readonly SourcedObject[] {
    const reading = this.read(file);
    return 'error' in reading ? [] : reading.objects;
  }

  /** Reports a merge conflict in the files that were passed over, since no tool can use them. */
  public findConflicts(): void {
    for (const [file, role] of this.skipped) {
      if (role !== 'unreadable' && isRegular(file)) this.attempt(file, () => refuseConflict(readBytes(file), file));
    }
  }

  private ignoreFiles(name: string): IgnoreFiles {
    return new IgnoreFiles(name, (file, read) => this.attempt(this.spelt(file), read));
  }

  private forServers(file: string, content: Content): Content | undefined {
    if (content.objects.some(({ json }) => isEncryptedWhole(json))) return this.skip(file, 'encrypted');
    const objects = content.objects.filter(({ json }) => !isToolsOwn(json));
    if (objects.length === 0 && content.objects.length > 0 && !this.skipped.has(file)) this.skip(file, 'other');
    return { ...content, objects };
  }

  private read(file: string): Content | { error: InputError; text?: string } {
    return entryOf(this.readings, file, () => {
      let text: string | undefined;
      try {
        text = isOwnFile(file) ? '' : readText(file);
        const objects = parseObjects(text, file);
        const hasCode = text.includes('#@') && YTT_CODE.test(text);
        return {
          objects,
          hasVariables: text.includes('${'),
          isSkippedByArgoCd: ARGO_CD_SKIP.test(text),
          mayDifferForKustomize: MAY_DIFFER_FOR_KUSTOMIZE.test(text),
          isYtt: hasCode && (YTT_OVERLAY.test(text) || objects.some(({ json }) => hasGap(json))),
        };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return { error, text };
      }
    });
  }

  private unreadable(file: string, { message }: InputError): undefined {
    const [, origin = file, problem = message] = /^(.*?(?::\d+)?): (.*)$/s.exec(message) ?? [];
    const fix = 'Mend the file. Nothing in it was checked.';
    this.fault({ rule: 'unreadable-file', origin, message: problem, fix });
    return this.skip(file, 'unreadable');
  }

  private chartAround(path: string): string | undefined {
    const folder = resolve(path);
    if (!this.charts.has(folder)) {
      const above = (): string | undefined =>
        dirname(folder) === folder ? undefined : this.chartAround(dirname(folder));
      this.charts.set(folder, existsSync(join(folder, 'Chart.yaml')) ? folder : above());
    }
    return this.charts.get(folder);
  }
}

/**
 * Whether every template mark stands in quotes or in a block of text, as in an alert or an ExternalSecret. Such a file
 * is a manifest, so its marks do not explain why it is not YAML.
 */
function isOnlyTextTemplated(text: string): boolean {
  let blockIndent = Infinity;
  return text.split('\n').every((line) => {
    const indent = line.search(/\S|$/);
    if (indent > blockIndent || indent === line.length) return true;
    blockIndent = /[|>][-+]?\s*$/.test(line) ? indent : Infinity;
    const mark = line.search(TEMPLATE_TEXT);
    return mark < 0 || /["'#]/.test(line.slice(0, mark));
  });
}
