/** The names by which a test steers the stand-in. Each acts on one namespace, or on one catalog. */

/** The global catalog namespace. */
export const GLOBAL = 'olm';
/** A CatalogSource with this address is READY and serves the orchard. Any other address is down. */
export const ORCHARD_ADDRESS = 'orchard.olm.svc:50051';
/** Label of a Namespace. With the value `true`, the namespace has PackageManifests. */
export const MANIFESTS_LABEL = 'stand-in.test/package-manifests';
/** Annotation of a CatalogSource or ClusterCatalog: a JSON list of `Package`, served in place of the orchard. */
export const PACKAGES_ANNOTATION = 'stand-in.test/packages';
/** Annotation of a CatalogSource: the image that its bundles are unpacked from. Without it they are inline. */
export const BUNDLE_IMAGE_ANNOTATION = 'stand-in.test/bundle-image';
/** The label that OLM puts on what it makes. */
export const MANAGED = { 'olm.managed': 'true' };
