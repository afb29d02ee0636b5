import { cleanUp } from '../cleanup';

// The tests start Terraform and Helm hundreds of times. These spare them garbage collection, and a new key pair for
// each start of a provider, whose socket is private anyway.
Object.assign(process.env, { GOGC: '400', TF_DISABLE_PLUGIN_TLS: '1' });

afterAll(cleanUp);
