import type { cdk8s, Task } from 'projen';

/** projen's own `publishTo…` options would also add jobs that publish to the registries. */
const TARGETS = {
  python: { distName: 'cdk8s-preprovisioned', module: 'cdk8s_preprovisioned' },
  java: {
    package: 'com.example.cdk8s.preprovisioned',
    maven: { groupId: 'com.example', artifactId: 'cdk8s-preprovisioned' },
  },
  go: { moduleName: 'example.com/cdk8s-preprovisioned-go' },
  dotnet: { namespace: 'Cdk8s.Preprovisioned', packageId: 'Cdk8s.Preprovisioned' },
};

/** Go builds a module where it is used, .NET is only generated, and Python's wheel takes a file of ours too. */
const SOURCE_ONLY = ['go', 'dotnet', 'python'];

/** Defines the package of each language, and attaches them all to a release. */
export function configureLanguages(project: cdk8s.ConstructLibraryCdk8s): void {
  project.package.file.addOverride('jsii.targets', TARGETS);
  project.packageTask.reset();
  project.removeTask('package-all');
  for (const target of ['js', ...Object.keys(TARGETS)]) {
    project.removeTask(`package:${target}`);
    const flags = `--target ${target}${SOURCE_ONLY.includes(target) ? ' --code-only' : ''}`;
    const task: Task = project.addTask(`package:${target}`, {
      description: `Write dist/${target} from the compiled library`,
      exec: `jsii-pacmak --pack-command "npm pack --ignore-scripts" ${flags}`,
    });
    if (target === 'python') task.exec('tsx projenrc/python/wheel.ts');
    project.packageTask.spawn(task);
  }
  project.addTask('test:languages', {
    description: 'Build every package, install it afresh and compare what each language writes',
    exec: 'jest --selectProjects languages --runInBand',
    receiveArgs: true,
  });
  project.release?.publisher.addGitHubPostPublishingSteps({
    name: 'Attach the packages',
    if: '${{ !inputs.dry_run }}',
    env: { GITHUB_TOKEN: '${{ secrets.GITHUB_TOKEN }}' },
    run: [
      'for language in java go dotnet; do tar -czf "dist/$language.tgz" -C dist "$language"; done',
      'gh release upload "$(cat dist/releasetag.txt)" -R "$GITHUB_REPOSITORY" dist/*.tgz dist/js/*.tgz dist/python/*.whl',
    ].join('\n'),
  });
}
