# The study of MemNet's gap to its paper: docs/gap.md.
gap:
  variants: [] # [memnet] switches it on
  hops: 7
  seeds: 5
  epochs: 10 # where no validation split stops a run
  hop_counts: # from which the last step takes the best
  - 7
  - 9
  vectors: # the path or URL of glove.42B.300d.zip adds a step
