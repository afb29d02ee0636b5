/** What the demo shows. It runs inside a sandbox, and fails if any step ends otherwise than it says. */
import { join } from 'node:path';
import { Duration, NamespaceSetup, Source, ToolDeployment } from 'cdktf-kube-install';
import { Construct } from 'constructs';
import { quickStart } from '../examples/quick-start/quick-start';
import { cleanUp } from '../test/support/cleanup';
import { api, kubectl } from '../test/support/cluster';
import { deployment } from '../test/support/fixtures';
import { Project } from '../test/support/project';
import { Result } from '../test/support/running';

const PREREQUISITES = join(__dirname, '../examples/quick-start/prerequisites.yaml');
const PROVISIONER_LINE = /^\S+ \(local-exec\): (.*)/;
const SUMMARY_LINE = /^(Plan:|No changes|Apply complete|Destroy complete)/;

function heading(title: string): void {
  console.log(`\n== ${title}\n`);
}

/** Shows the installs' own progress and Terraform's summaries, and leaves out the plan's detail. */
function showProgress(text: string): void {
  const progress = PROVISIONER_LINE.exec(text)?.[1];
  if (progress && !progress.includes('Executing:')) console.log(progress);
  else if (SUMMARY_LINE.test(text)) console.log(text);
}

async function terraform(project: Project, action: 'apply' | 'plan' | 'destroy', expectedStatus = 0): Promise<Result> {
  console.log(`$ terraform ${action}`);
  const result = await project[action]({ onLine: showProgress });
  if (result.code !== expectedStatus) {
    throw new Error(`terraform ${action} ended with status ${result.code}, not ${expectedStatus}:\n${result.output}`);
  }
  return result;
}

async function show(command: string): Promise<void> {
  console.log(`\n$ kubectl ${command}\n${(await kubectl(command.split(' '))).trimEnd()}`);
}

function brokenTool(stack: Construct, tools: NamespaceSetup): void {
  new ToolDeployment(stack, 'scanner', {
    namespace: tools,
    source: Source.objects([deployment('scanner', { pod: { serviceAccountName: 'scanner' } })]),
    timeout: Duration.minutes(10),
    grace: Duration.seconds(5),
  });
}

async function tour(): Promise<void> {
  await kubectl(['apply', '-f', PREREQUISITES]);
  const project = new Project();

  heading('1. Install a namespace, an operator and a tool (OLM is a stand-in here)');
  project.synth(quickStart);
  await terraform(project, 'apply');
  await show('-n tools get configmap/ibmcloud-config secret/all-icr-io');
  await show('-n tools get serviceaccount default -o jsonpath={.imagePullSecrets}');
  await show('-n tools get deployments');

  heading('2. A second plan has nothing to do');
  await terraform(project, 'plan');

  heading('3. Add a tool whose ServiceAccount is missing, with a timeout of 10 minutes and a grace of 5 seconds');
  project.synth((stack) => brokenTool(stack, quickStart(stack)));
  const { output } = await terraform(project, 'apply', 1);
  if (!/cause:.*serviceaccount "scanner" not found/.test(output))
    throw new Error(`the failure did not name its cause:\n${output}`);
  console.log('Terraform failed, as it should.');

  heading('4. Destroy it all, the failed install too');
  await terraform(project, 'destroy');
  await show('get namespaces');
  if (await api.get('/api/v1/namespaces/tools')) throw new Error('the namespace tools is still there');
}

tour()
  .finally(cleanUp)
  .catch((error) => {
    console.error(`error: ${error.message}`);
    process.exitCode = 1;
  });
