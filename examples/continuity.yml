# Copy to .github/workflows/continuity.yml. For OWNER and COMMIT, name a copy of majordomus-continuity and a commit of it.
name: Continuity

on:
  pull_request:
  push:
    branches: [main]
  # A push to the continuity ref starts no workflow.
  schedule:
    - cron: "17 */6 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: OWNER/majordomus-continuity@COMMIT
        with:
          allow-empty: true
