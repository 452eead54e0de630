import { App, Chart, type ChartProps } from 'cdk8s';
import { collectManifests } from '../../core/collect';
import { carrying, CHART, struct, within } from '../../core/prop-shape';
import { documentOf, type PayloadDocument } from '../../inputs/addons/payload-files';

const chartShape = struct<ChartProps>(CHART);

/**
 * A scope for the constructs that make up an addon, such as a `Helm` chart. It stands outside your app, so its objects
 * are written only into the addons that it is passed to. Fill it first; one chart can then serve any number of clusters.
 */
export class AddonChart extends Chart {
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

export function renderChart(chart: AddonChart): PayloadDocument[] {
  return collectManifests(chart).objects.map((object) =>
    documentOf({ json: object.json, originOf: (field) => object.originOf(field) }),
  );
}

/** What the chart's own constructs object to. No app will ask them. */
export function validateChart(chart: AddonChart): string[] {
  return chart.node.findAll().flatMap(({ node }) => node.validate().map((error) => `${node.path}: ${error}`));
}
