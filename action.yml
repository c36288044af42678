name: Verify majordomus records
description: Fetches the continuity ref, and checks the bytes, signature, lineage and signer of every record in it.
branding:
  icon: check-circle
  color: green

inputs:
  path:
    description: The folder of the checkout, relative to the workspace.
    default: .
  remote:
    description: The remote to fetch from.
    default: origin
  ref:
    description: The remote's ref that holds the records. By default the one that the repository's settings name.
    default: ""
  trust-from:
    description: The branch whose trust list counts. By default a pull request's base, else the default branch.
    default: ""
  allow-empty:
    description: Whether to pass when the remote has no records yet.
    default: "false"
  strict:
    description: Whether to fail on warnings too.
    default: "false"

outputs:
  records:
    description: How many records were admitted.
  refused:
    description: How many files were refused.
  untrusted:
    description: How many records have a signer that the trust list lacks.

runs:
  using: node24
  main: dist/action.js
