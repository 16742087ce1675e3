# Builds the installers for a tag such as v0.1.0, and attaches them to a draft release. See docs/release.md.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest of each, since a build runs on its own system and on newer ones.
        include:
          - system: ubuntu-24.04
            container: python:3.11-bookworm # Debian 12 with GCC 12, whatever the runner has
          - system: windows-2022
            container: ""
          - system: macos-15
            container: ""
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    timeout-minutes: 180
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # pip clones the checkout
          persist-credentials: false
      - uses: actions/setup-python@v7
        if: runner.os != 'Linux'
        with:
          python-version: "3.11"

      # The environment is never activated, so that none of its libraries is linked or shipped.
      - name: Fetch Vulkan's headers and shader compiler
        id: vulkan
        if: runner.os != 'macOS'
        uses: mamba-org/setup-micromamba@v3
        with:
          environment-name: vulkan
          create-args: --channel conda-forge shaderc libvulkan-headers libvulkan-loader spirv-headers
          init-shell: none
      - name: Prepare Linux
        if: runner.os == 'Linux'
        run: |
          apt-get update && apt-get install --yes --no-install-recommends libvulkan-dev
          git config --global --add safe.directory '*' # the checkout belongs to the runner's user
          # No lib folder, in which CMake would find another C++ runtime. The loader is Debian's.
          sdk="$RUNNER_TEMP/vulkan-sdk"
          mkdir --parents "$sdk/bin"
          ln --symbolic "$FETCHED/include" "$FETCHED/share" "$sdk"
          ln --symbolic "$FETCHED/bin/glslc" "$sdk/bin"
          echo "VULKAN_SDK=$sdk" >> "$GITHUB_ENV"
        env:
          FETCHED: ${{ steps.vulkan.outputs.environment-path }}
      - name: Prepare Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          choco install nsis --yes --no-progress
          Add-Content $env:GITHUB_ENV "VULKAN_SDK=$env:FETCHED\Library"
        env:
          FETCHED: ${{ steps.vulkan.outputs.environment-path }}

      - name: Build
        run: python packaging/build.py
        env:
          # On Linux, pip would otherwise take a torch with gigabytes of CUDA.
          PIP_EXTRA_INDEX_URL: ${{ vars.TORCH_CPU_INDEX }}
          DESKMATE_MAINTAINER: ${{ vars.MAINTAINER }}
          CMAKE_BUILD_PARALLEL_LEVEL: 3
      - name: Build the Python package
        if: runner.os == 'Linux'
        run: python -m pip wheel --no-deps --wheel-dir dist .
      - name: Install it, and serve MCP from a data folder past 260 characters
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          # As on users' computers.
          Set-ItemProperty HKLM:\SYSTEM\CurrentControlSet\Control\FileSystem LongPathsEnabled 0
          Start-Process (Resolve-Path dist\*-setup.exe) /S -Wait
          $env:DESKMATE_HOME = "$env:RUNNER_TEMP\$('a' * 150)\$('b' * 150)"
          "" | & "$env:LOCALAPPDATA\Programs\Deskmate\deskmate.exe" mcp
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ runner.os }}
          path: dist/
          if-no-files-found: error
          compression-level: 0

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Draft the release
        run: |
          sha256sum -- * > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes -- *
        env:
          GH_TOKEN: ${{ github.token }}
