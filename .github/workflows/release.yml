name: release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the API is compared with an earlier commit
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
      - name: The tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - name: Run every check, which also builds the packages
        run: |
          sudo git config --system --add safe.directory '*'
          sudo env "PATH=$PATH" bash .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist-packages
          if-no-files-found: error

  npm:
    needs: check
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/setup-node@v4
        with:
          node-version: 24 # its npm can use trusted publishing
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: npm publish ./js/*.tgz --access public

  pypi:
    needs: check
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: python
