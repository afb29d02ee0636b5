/** A real node gets cgroups of its own, below this process's, so that all it makes can be removed. */
import { existsSync, mkdirSync, readFileSync, readdirSync, rmdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';

/** This process's folder in each mounted cgroup v1 hierarchy. */
export function ownCgroups(): string[] {
  const memberships = readFileSync('/proc/self/cgroup', 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(':'));
  return readFileSync('/proc/self/mountinfo', 'utf8')
    .split('\n')
    .filter((line) => line.includes(' - cgroup '))
    .flatMap((line) => {
      const fields = line.split(' ');
      const [root, mountPoint] = fields.slice(3, 5);
      const options = fields[fields.length - 1].split(',');
      const membership = memberships.find(([, controllers]) => options.includes(controllers.split(',')[0]));
      return membership ? [join(mountPoint, relative(root, membership[2]))] : [];
    });
}

export function createCgroup(folder: string): void {
  mkdirSync(folder);
  // A new cpuset has no CPU and no memory node, and takes no process until it has.
  for (const file of ['cpuset.cpus', 'cpuset.mems']) {
    if (existsSync(join(folder, file))) writeFileSync(join(folder, file), readFileSync(join(folder, '..', file)));
  }
  // Each test's Terraform weighs as much as this whole group does by default, and together they would starve the API server.
  if (existsSync(join(folder, 'cpu.shares'))) writeFileSync(join(folder, 'cpu.shares'), '4096');
}

/** Throws while a process is still inside. */
export function removeCgroup(folder: string): void {
  if (!existsSync(folder)) return;
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) removeCgroup(join(folder, entry.name));
  }
  rmdirSync(folder);
}
