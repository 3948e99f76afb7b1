# A tag such as v1.2.3 publishes the archives, the wheels, the installers and the site. A run started
# by hand builds and tries them all, and publishes nothing. docs/install.md has the steps.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  TAG: ${{ github.event_name == 'push' && github.ref_name || '' }}

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        # Each is built on its own kind of machine, so that it can be run there.
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2022 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/rust
      - uses: ./.github/actions/dist
      - name: Install the linker for an old glibc
        if: runner.os == 'Linux'
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install cargo-zigbuild==0.24.1 ziglang==0.17.1
          echo "$RUNNER_TEMP/zig/bin" >> "$GITHUB_PATH"
      - run: scripts/release/archive ${{ matrix.target }}
      - run: scripts/release/try ${{ matrix.target }}
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: scripts/release/wheel ${{ matrix.target }}
      - uses: actions/upload-artifact@v7
        with:
          name: archive-${{ matrix.target }}
          path: |
            target/distrib/*.tar.gz
            target/distrib/*.zip
            target/distrib/*.whl
            target/distrib/*.sha256
            target/distrib/*.json

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/rust
      - run: scripts/site target/pages
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/pages

  release:
    needs: [archive, site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/rust
      - uses: ./.github/actions/dist
      - uses: actions/download-artifact@v8
        with:
          pattern: archive-*
          path: target/distrib
          merge-multiple: true
      - run: scripts/release/compare
      - run: scripts/release/installers "$GITHUB_REPOSITORY"
      - name: Publish
        if: env.TAG != ''
        working-directory: target/distrib
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: >-
          gh release create "$TAG" --verify-tag --title "$TAG" --notes-file notes.md
          --prerelease=${{ contains(github.ref_name, '-') }}
          ./*.tar.gz ./*.zip ./*.whl ./*.sha256 sha256.sum cutcard-installer.sh cutcard-installer.ps1

  pages:
    needs: release
    # Every player's copy of the site updates itself, so a trial version stays off it.
    if: github.event_name == 'push' && !contains(github.ref_name, '-')
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
