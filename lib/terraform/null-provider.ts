import { NullProvider } from '@cdktf/provider-null/lib/provider';

/** The null provider of a stack that has none. The program may add its own later, so this one decides at synth. */
export class FallbackNullProvider extends NullProvider {
  public toTerraform(): object {
    return this.isNeeded() ? super.toTerraform() : {};
  }

  public toHclTerraform(): object {
    return this.isNeeded() ? super.toHclTerraform() : {};
  }

  /** Beside providers that all have an alias, Terraform implies the default one. */
  private isNeeded(): boolean {
    return !this.cdktfStack.allProviders().some((it) => it !== this && it.terraformResourceType === 'null');
  }
}
