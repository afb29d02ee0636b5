/* eslint-disable @typescript-eslint/no-explicit-any -- jsii's JSON type */

/** Options for `Source.folder`. */
export interface FolderOptions {
  /**
   * Whether to read the folders inside it too.
   * @default false
   */
  readonly recursive?: boolean;
}

/** Options for `Source.url`. */
export interface UrlOptions {
  /**
   * The file's SHA-256, as 64 hex digits. Nothing is applied if it differs.
   * @default - any content is applied, and its digest is printed
   */
  readonly sha256?: string;
  /**
   * Request headers, such as Authorization. Their values are treated as secrets.
   * @default - none
   */
  readonly headers?: Record<string, string>;
  /**
   * The PEM text of the CA that signed the server's certificate.
   * @default - the runner's CAs
   */
  readonly caCertificate?: string;
}

/** Replaces an image wherever a kustomization uses it. */
export interface ImageOverride {
  /** The image's name as the kustomization gives it out, without a tag. */
  readonly name: string;
  /**
   * Its new name.
   * @default - unchanged
   */
  readonly newName?: string;
  /**
   * Its new tag.
   * @default - unchanged
   */
  readonly newTag?: string;
  /**
   * Its new digest, such as "sha256:...".
   * @default - unchanged
   */
  readonly digest?: string;
}

/** Options for `Source.kustomize`. */
export interface KustomizeOptions {
  /**
   * Images to replace.
   * @default - none
   */
  readonly images?: ImageOverride[];
}

/** A login for a chart repository or an OCI registry. */
export interface ChartLogin {
  /** The user's name. */
  readonly username: string;
  /** The password or token. It shows in no plan, output or argument list. */
  readonly password: string;
}

/** A change to what a chart renders, for what its values cannot say. */
export interface ChartPatch {
  /** The kind of the objects to change, such as "Deployment". */
  readonly kind: string;
  /**
   * The object's name.
   * @default - every object of the kind
   */
  readonly name?: string;
  /** Part of an object, which is merged as kustomize does, or a list of JSON Patch operations. Values may be tokens. */
  readonly patch: any;
}

/** Options for `Source.helm`. */
export interface HelmOptions {
  /** The chart's name in `repository`; or else an "oci://" reference, or the path of a chart's folder or archive. */
  readonly chart: string;
  /**
   * The URL of the repository: "https://..." or "oci://...".
   * @default - none: `chart` says where it is
   */
  readonly repository?: string;
  /**
   * The chart's version, or a range.
   * @default - the newest when the step runs
   */
  readonly version?: string;
  /**
   * The release's name.
   * @default - the chart's name
   */
  readonly releaseName?: string;
  /**
   * Values, over those of `valueFiles`. They keep their types, and any part may be a token.
   * @default - none
   */
  readonly values?: Record<string, any>;
  /**
   * Paths of YAML files of values, read at synth. The later wins.
   * @default - none
   */
  readonly valueFiles?: string[];
  /**
   * Values in the same shape as `values`, and over them, that show in no plan, output or argument list.
   * @default - none
   */
  readonly secretValues?: Record<string, any>;
  /**
   * The login for the repository or registry.
   * @default - none for a repository; for a registry, the runner's `helm registry login`
   */
  readonly login?: ChartLogin;
  /**
   * The PEM text of the CA that signed the repository's or registry's certificate.
   * @default - the runner's CAs
   */
  readonly caCertificate?: string;
  /**
   * Whether the OCI registry speaks HTTP without TLS.
   * @default false
   */
  readonly plainHttp?: boolean;
  /**
   * Whether to leave out the CRDs of the chart's `crds` folder, which are otherwise installed and upgraded first.
   * @default false
   */
  readonly skipCrds?: boolean;
  /**
   * Whether Helm 4 takes over fields that another manager owns, rather than fail. Helm 3 always does.
   * @default false
   */
  readonly forceConflicts?: boolean;
  /**
   * Whether to discard a revision that stays pending, or uninstalling, for longer than `grace`. Set it only if nothing else runs Helm
   * on this release.
   * @default false
   */
  readonly recoverPending?: boolean;
  /**
   * Whether an upgrade that fails, or whose gates fail, is rolled back. The step fails all the same.
   * @default false
   */
  readonly rollbackOnFailure?: boolean;
  /**
   * Whether the chart's post-install and post-upgrade hooks run only once its objects are ready, as with `helm --wait`.
   * Helm then waits for all of them, whatever `objectOptions` say.
   * @default false
   */
  readonly waitBeforeHooks?: boolean;
  /**
   * How many revisions of the release are kept. 0 keeps them all.
   * @default - Helm's own limit, 10
   */
  readonly maxHistory?: number;
  /**
   * Changes to what the chart renders, in order. The release stores the result. Hooks and the `crds` folder are not patched.
   * @default - none
   */
  readonly patches?: ChartPatch[];
}
