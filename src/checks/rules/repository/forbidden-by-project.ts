import { APP_PROJECT, CONFIG_MAP } from '../../../kubernetes/kinds';
import type { Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { hasMark } from '../../../manifests/reference-table/gitops';
import { objectAt, textAt, textsAt, valuesAt } from '../../../support/fields';
import type { JsonObject } from '../../../support/json';
import { groupBy } from '../../../support/maps';
import { allowsDestination, allowsKind, allowsRepository } from '../../../views/argo-projects';
import { withScoped } from '../../../views/argo-scopes';
import { type IRule, Severity, type Violation } from '../../rule';
import { isClusterScoped } from '../../schema/crds';
import { unknownsOf } from '../../undecided';
import { type ApplicationSpec, applicationSpecs } from './application-specs';

export const forbiddenByProject: IRule = {
  id: 'forbidden-by-project',
  severity: Severity.ERROR,
  summary:
    'The project of an Application or an ApplicationSet allows its repositories, its destination and the kinds that it applies. Repositories and clusters whose Secrets name the project count too, and where such a Secret cannot be read it is a warning.',
  check(manifests) {
    const applications = applicationSpecs(manifests);
    if (applications.length === 0 || hasGlobalProjects(manifests)) return [];
    const applied = groupBy(manifests.objects, ({ _source }) => _source.route?.applier);
    return applications.flatMap((application) => {
      const { object, spec } = application;
      const project = manifests.find(
        object.target,
        APP_PROJECT,
        textAt(object.json, `${spec}.project`) ?? '',
        object.namespace,
      );
      // A project that is only said to exist has no spec.
      if (!project?.json.spec || unknownsOf(project).length > 0) return [];
      return [
        ...ofSpec(manifests, application, project),
        ...ofKinds(manifests, application, project, applied.get(object) ?? []),
      ];
    });
  },
};

/** Global projects add to what others allow. */
function hasGlobalProjects(manifests: ManifestSet): boolean {
  return manifests.ofKind(CONFIG_MAP).some((each) => each.name === 'argocd-cm' && each.valueAt('data.globalProjects'));
}

function ofSpec(manifests: ManifestSet, application: ApplicationSpec, project: Manifest): Violation[] {
  const refused = refusedFields(application, withScoped(manifests, project, 'surely'));
  const surely = refused.length > 0 ? refusedFields(application, withScoped(manifests, project, 'perhaps')) : [];
  return refused.map((field) => {
    const [what, list] = field.endsWith('.repoURL') ? ['repository', 'sourceRepos'] : ['destination', 'destinations'];
    const doubt = surely.includes(field) ? '' : ' A Secret whose values cannot be read may add it to the project.';
    return {
      object: application.object,
      field,
      message: `The project ${project.name} does not allow this ${what}, so Argo CD refuses the Application.${doubt}`,
      fix: `Correct it, or add it to the project's ${list} (${project.originOf(`spec.${list}`)}).`,
      severity: doubt ? Severity.WARNING : Severity.ERROR,
    };
  });
}

function refusedFields({ object, spec }: ApplicationSpec, project: JsonObject): string[] {
  const repositories = [`${spec}.source.repoURL`, `${spec}.sources[].repoURL`]
    .flatMap((pattern) => valuesAt(object.json, pattern))
    .filter(({ value }) => !hasMark(value) && !allowsRepository(project, String(value)));
  const parts = Object.entries(objectAt(object.json, `${spec}.destination`) ?? {});
  // A cluster that a generator gives may be any that the project lists.
  const known = Object.fromEntries(parts.filter(([, value]) => !hasMark(value)));
  const isElsewhere = !hasMark(object.valueAt(`${spec}.destination.namespace`)) && !allowsDestination(project, known);
  return [...repositories.map(({ field }) => field), ...(isElsewhere ? [`${spec}.destination`] : [])];
}

function ofKinds(
  manifests: ManifestSet,
  { object, spec }: ApplicationSpec,
  project: Manifest,
  applied: readonly Manifest[],
): Violation[] {
  const found: Violation[] = [];
  const listFor = (isCluster: boolean): string => `${isCluster ? 'cluster' : 'namespace'}ResourceWhitelist`;
  const created = textsAt(object.json, `${spec}.syncPolicy.syncOptions[]`).indexOf('CreateNamespace=true');
  if (created >= 0 && !allowsKind(project.json, '', 'Namespace', true)) {
    found.push({
      object,
      field: `${spec}.syncPolicy.syncOptions[${created}]`,
      message: `The project ${project.name} allows no Namespace, so CreateNamespace fails the sync unless the namespace exists.`,
      fix: `Add Namespace to the project's ${listFor(true)}.`,
      severity: Severity.WARNING,
    });
  }
  for (const [each] of groupBy(applied, ({ groupKind }) => groupKind).values()) {
    const isCluster = isClusterScoped(manifests, each);
    if ((!isCluster && !each._type.namespaced) || allowsKind(project.json, each._type.group, each.kind, isCluster))
      continue;
    found.push({
      object: each,
      field: 'kind',
      message: `${object.kind} ${object.name} applies this, and its project ${project.name} allows no ${each.kind}. The sync fails.`,
      fix: `Add the kind to the project's ${listFor(isCluster)}, and see that no blacklist has it.`,
    });
  }
  return found;
}
