import { App, Chart, type ChartProps } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { settingsOf } from '../../checks/app-settings';
import { collectManifests } from '../../core/collect';
import { provisionsOf } from '../../core/notes';
import { enclosing, narrowInstanceOf } from '../../core/own-class';
import { propProblems } from '../../core/prop-problems';
import { carrying, CHART, struct, unknownPropsOf, within } from '../../core/prop-shape';
import type { SourcedObject } from '../../files/object-reader';
import { documentOf, type PayloadDocument } from '../../inputs/addons/payload-files';
import { UserError } from '../../support/user-error';

const chartShape = struct<ChartProps>(CHART);

/**
 * A scope for the constructs that make up an addon, such as a `Helm` chart. It stands outside your app, so its
 * objects are written only into the addons that it is passed to. Fill it first; one chart can then serve any number
 * of clusters. It belongs to none of them, so give `kubernetesVersion` or `olm` to a construct that would take it
 * from its cluster. The app's resolvers reach it, and what you tell `Checks.of(chart)` holds in every addon that has
 * it.
 */
export class AddonChart extends Chart {
  /**
   * The `AddonChart` that a construct is in. It throws when there is none.
   *
   * @jsii ignore
   */
  public static override of(c: IConstruct): AddonChart {
    return enclosing(AddonChart, c);
  }

  /**
   * @param id what findings call the chart, and the start of the names that cdk8s generates in it
   * @param props the namespace and labels of its objects
   */
  constructor(id: string, props?: ChartProps) {
    super(new App(), id, props);
    carrying(
      this,
      within(this, () => chartShape(props ?? {}, '')),
    );
  }
}

narrowInstanceOf(AddonChart);

/** Renders a chart with the resolvers of the app that `user` is in. */
export function renderChart(chart: AddonChart, user: IConstruct): PayloadDocument[] {
  App.of(chart).resolvers.splice(0, Infinity, ...App.of(user).resolvers);
  const { objects } = collectManifests(chart);
  // The rules see an addon's objects only as JSON, which does not show that a claim could not be attached.
  for (const { _source: source } of objects) {
    const problem = propProblems.on(source.construct)?.find(({ rule }) => rule === 'invalid-prop');
    if (problem) throw new UserError(`${source.originOf()}: ${problem.message} ${problem.fix}`);
  }
  return objects.map((object) => ({
    ...documentOf({ json: object.json, originOf: (field) => object.originOf(field) }),
    construct: object._source.construct,
  }));
}

/** Has the checks of the app that `user` is in heed what was said in the chart, and report its unknown props. */
export function joinChecks({ node }: AddonChart, user: IConstruct): void {
  settingsOf(user.node.root).guests.add(node.root);
  unknownPropsOf(user.node.root).push(...unknownPropsOf(node.root));
}

/** What `assumeExists` and `provide` have said in the chart. */
export function assumedIn({ node }: AddonChart): SourcedObject[] {
  return provisionsOf(node.root).flatMap(({ by, objects }) => (by ? [] : objects()));
}

/** What the chart's own constructs object to. No app will ask them. */
export function validateChart(chart: AddonChart): string[] {
  return chart.node.findAll().flatMap(({ node }) => node.validate().map((error) => `${node.path}: ${error}`));
}
