/** Bundle unpacking: a real Job in the catalog's namespace. A failed one stays failed unless the group asks for retries. */
import { apiPath, KubeObject } from '../api';
import { api, condition, createIfAbsent, holds } from './objects';
import { csvName } from './orchard';
import { Choice } from './resolver';
import { BUNDLE_IMAGE_ANNOTATION, MANAGED } from './switches';

const REF = 'operatorframework.io/bundle-unpack-ref';
const RETRY = 'operatorframework.io/bundle-unpack-min-retry-interval';
const TIMEOUT = 'operatorframework.io/bundle-unpack-timeout';

/** The condition that holds the Subscriptions up, or nothing once the bundle is unpacked. Durations are in seconds. */
export async function unpack({ pkg, version, catalog }: Choice, group: KubeObject): Promise<KubeObject | undefined> {
  const image = catalog.metadata.annotations?.[BUNDLE_IMAGE_ANNOTATION];
  if (!image) return undefined;
  const { namespace } = catalog.metadata;
  const ref = csvName(pkg, version).replaceAll('.', '-');
  const settings = group.metadata.annotations ?? {};
  const jobs = await api.list(`${apiPath('batch/v1', 'jobs', namespace)}?labelSelector=${REF}=${ref}`);
  if (jobs.some((job) => holds(job, 'Complete'))) return undefined;

  const failures = jobs.flatMap(
    (job) => job.status?.conditions?.filter((each: KubeObject) => each.type === 'Failed') ?? [],
  );
  if (failures.length === jobs.length) {
    const last = failures[failures.length - 1];
    if (last && !settings[RETRY]) {
      return condition(
        'BundleUnpackFailed',
        true,
        'BundleUnpackFailed',
        `Bundle unpacking failed - ${last.reason}: ${last.message}`,
      );
    }
    const pod = { restartPolicy: 'Never', containers: [{ name: 'pull', image, command: ['true'] }] };
    await createIfAbsent({
      apiVersion: 'batch/v1',
      kind: 'Job',
      metadata: { name: `${ref}-${jobs.length}`, namespace, labels: { [REF]: ref, ...MANAGED } },
      spec: { activeDeadlineSeconds: parseInt(settings[TIMEOUT] ?? '600s', 10), template: { spec: pod } },
    });
  }
  return condition('BundleUnpacking', true, 'UnpackingInProgress');
}
