# docs/study/ci.md describes the jobs. Values reach the shell through `env` alone.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions: {}

concurrency:
  group: ${{ github.workflow }}-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  PYTHON_VERSION: "3.11"
  PIP_DISABLE_PIP_VERSION_CHECK: "1"

jobs:
  test:
    if: github.event_name != 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
        with:
          python-version: ${{ env.PYTHON_VERSION }}
      - run: make setup
      # GitHub sets CI, under which the shipped models' tests fail without them.
      - name: Fetch the bases of the shipped models
        run: |
          .venv/bin/sentihop analyze --text "It works well."
          .venv/bin/sentihop analyze --text "It works well." --model multilingual
      - run: make test
      - run: make lint

  reports:
    if: github.event_name != 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: read
      pull-requests: write # GitHub lowers this to read for a fork
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          fetch-depth: 2 # a pull request is checked out merged, and its first parent is the base
          persist-credentials: false
      - uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
        with:
          python-version: ${{ env.PYTHON_VERSION }}
      - name: Install without torch
        run: |
          pip install --constraint constraints.txt dvc jinja2 numpy pandas pyarrow pydantic requests \
            ruamel.yaml scipy tabulate typer
          pip install --no-deps .
      - name: Diff against the base
        if: github.event_name == 'pull_request'
        run: |
          git branch --force base HEAD^1
          sentihop diff base HEAD > "$RUNNER_TEMP/diff.md"
          cat "$RUNNER_TEMP/diff.md" >> "$GITHUB_STEP_SUMMARY"
      - name: Comment
        if: github.event_name == 'pull_request'
        env:
          GITHUB_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: sentihop comment "$RUNNER_TEMP/diff.md" --pull-request "$NUMBER"
      - name: Check that the reports are current
        if: ${{ !cancelled() }}
        run: sentihop check

  reproduce:
    if: github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 240
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
        with:
          python-version: ${{ env.PYTHON_VERSION }}
      - name: Install
        run: |
          make setup
          echo "$PWD/.venv/bin" >> "$GITHUB_PATH"
      # `make` alone would turn to the sample if the real data could not be had. Nothing is
      # cached: the stages' outputs hold corpus text, and pull requests can read main's caches.
      - run: dvc repro
      - name: Write the README's figures and the model card
        run: make
      - name: Diff against the committed reports
        run: sentihop diff >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@b7c566a772e6b6bfb58ed0dc250532a479d7789f # v6.0.0
        with:
          name: reports
          # explore.html holds corpus text, which may not be redistributed.
          path: |
            dvc.lock
            README.md
            reports/
            !reports/explore.html
