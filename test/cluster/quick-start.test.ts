import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { quickStart } from '../../examples/quick-start/quick-start';
import {
  ENGINES,
  Project,
  api,
  apiPath,
  barePath,
  eventually,
  noBusybox,
  noCluster,
  testUnless,
  uniqueName,
} from '../support';

const prerequisites = parseAllDocuments(
  readFileSync(join(__dirname, '../../examples/quick-start/prerequisites.yaml'), 'utf8'),
);

for (const engine of ENGINES) {
  testUnless(
    noCluster ?? noBusybox,
    `${engine} applies and destroys the quick start with only busybox and kubectl`,
    async () => {
      const [config, secret] = await Promise.all(prerequisites.map((document) => api.apply(document.toJS())));
      const namespace = uniqueName('tools');
      const get = (apiVersion, plural, name) => api.get(apiPath(apiVersion, plural, namespace, name));
      const project = new Project({ engine, path: barePath() });
      project.synth((stack) => quickStart(stack, namespace));

      const { output } = await project.mustApply();

      // No waiting here: a green apply means that all of this is already true.
      expect((await get('apps/v1', 'deployments', 'dashboard')).status.availableReplicas).toBe(1);
      const csv = await get('operators.coreos.com/v1alpha1', 'clusterserviceversions', 'cider-operator.v1.0.0');
      expect(csv.status.phase).toBe('Succeeded');
      expect((await get('v1', 'configmaps', 'ibmcloud-config')).data).toEqual(config.data);
      expect(await get('v1', 'secrets', 'all-icr-io')).toMatchObject({ type: secret.type, data: secret.data });
      expect((await get('v1', 'serviceaccounts', 'default')).imagePullSecrets).toEqual([{ name: 'all-icr-io' }]);
      for (const text of [output, readFileSync(project.stateFile, 'utf8')]) {
        expect(text).not.toContain('not-a-real-password');
        expect(text).not.toContain(secret.data['.dockerconfigjson']);
      }

      expect(await project.plan()).toMatchObject({ code: 0, output: expect.stringContaining('No changes') });

      await project.mustDestroy();
      expect(await api.get(`/api/v1/namespaces/${namespace}`)).toBeUndefined();
      for (const original of [config, secret])
        expect((await api.get(original)).metadata.uid).toBe(original.metadata.uid);
      await eventually(() => expect(project.leftovers()).toEqual([]), { timeout: 15_000 });
      expect(readdirSync(project.tmp)).toEqual([]);
    },
  );
}
