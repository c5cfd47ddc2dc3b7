name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  build:
    strategy:
      matrix:
        include:
          # The oldest, since a program needs the C library that it was built with.
          - { os: ubuntu-22.04, kind: linux }
          - { os: macos-latest, kind: macos }
          - { os: windows-latest, kind: windows }
          - { os: ubuntu-latest, kind: web }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal
      - run: scripts/package ${{ matrix.kind }}
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.kind }}
          path: |
            target/downloads/*.tar.gz
            target/downloads/*.zip
          if-no-files-found: error
      - if: matrix.kind == 'web'
        uses: actions/upload-pages-artifact@v3
        with:
          path: target/downloads/tetravox-web

  downloads:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: download-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./tetravox-*
        env:
          GH_TOKEN: ${{ github.token }}

  page:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
