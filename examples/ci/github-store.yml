# Gates pull requests against stored jobs, and stores a job with every merge.
# For a machine of your own, which will run the code of every pull request that you let in.
# Replace OWNER with wherever you host perfcheck.
name: Performance

on:
  pull_request:
  push:
    branches: [main]

jobs:
  gate:
    if: github.event_name == 'pull_request'
    runs-on: self-hosted
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
      - run: make bench
      - uses: OWNER/perfcheck@main
        with:
          mode: compare
          command: ./bench

  record:
    if: github.event_name == 'push'
    runs-on: self-hosted
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: make bench
      - uses: OWNER/perfcheck@main
        with:
          mode: record
          command: ./bench
