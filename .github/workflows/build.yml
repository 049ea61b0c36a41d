# Tests the game on each system, and makes that system's download. docs/installing.md describes the downloads.
name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-2025, macos-15]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - name: Keep the stored samples' line ends as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y --no-install-recommends ffmpeg fonts-noto-cjk
      - run: python -m pip install -e ".[dev]"
      - run: python -m pytest
      - if: runner.os == 'Linux' && matrix.python == '3.11'
        run: |
          ruff check .
          ruff format --check .
          mypy
          lint-imports

  build:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - name: Keep the bundled charts' line ends as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install -e ".[build]"
      - run: python -m tools.build
      - name: Play the chapters and draft a song with the build
        run: |
          folder=$(echo dist/*/)
          "$folder/take0-play" --chapters --auto --headless --json
          "$folder/take0-make" draft songs/mirrorball-garden.mp3 --keys 4 -o "$RUNNER_TEMP/draft.note"
          "$folder/take0-config" paths
      - name: Try the build in a window, with real keys
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends \
            xvfb openbox xdotool pulseaudio pulseaudio-utils fontconfig fonts-noto-cjk libglib2.0-bin shared-mime-info xdg-utils
          python -m tools.build.check dist/*.tar.gz
      - uses: actions/upload-artifact@v7
        with:
          name: take0-${{ runner.os }}
          path: |
            dist/*.zip
            dist/*.tar.gz
          if-no-files-found: error
