# Both papers by their authors' protocols: docs/study/as-published.md.
as_published:
  variants:
    memnet: [] # [memnet] switches it on
    cnn: [] # [cnn] switches it on
  memnet:
    seeds: 1
    epochs: 300
    learning_rate: 0.01
    damping: 0.05
    hop_counts: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    unbatched: [7] # one example a step, as the authors did
    batch_size: 32 # of the other hop counts
    clip: 1.0 # likewise
  cnn:
    seeds: 1
    epochs: 200
    learning_rate: 0.001
    learned_embeddings:
      dimension: 128
      initial_range: 1.0
    widths: [3, 4, 5]
    filters: 128
    grid:
    - {batch_size: 8, dropout: 0.1}
    - {batch_size: 8, dropout: 0.5}
    - {batch_size: 16, dropout: 0.1}
    - {batch_size: 16, dropout: 0.5}
    - {batch_size: 32, dropout: 0.1}
    - {batch_size: 32, dropout: 0.5}
    - {batch_size: 64, dropout: 0.1}
    - {batch_size: 64, dropout: 0.2}
    - {batch_size: 64, dropout: 0.3}
    - {batch_size: 64, dropout: 0.4}
    - {batch_size: 64, dropout: 0.5}

# The steps from our protocol to that of MemNet's authors: docs/study/gap.md.
gap:
  variants: [] # [memnet] switches it on
  hops: 7
  seeds: # those of the sweeps, unless it is set
  epochs: 10 # of the first steps without early stopping
  hop_counts: [] # others add a step that takes the best
  vectors: # the path or URL of glove.42B.300d.zip adds a step

# Each trained run, scored on other datasets: docs/study/transfer.md.
transfer:
  datasets: [] # those to test on, such as [laptop, restaurant]

# The model that finds opinions in any domain: docs/reviews/training.md.
opinion_models: [] # [general], [multilingual] or both train them again
ship: [] # the same names also put what was trained into the package, in place of the shipped weights
general:
  pretrained: sentence-transformers/all-MiniLM-L12-v2@a50ef00143b4d5391434df20ae11632588ac25be
  language: en
  train: [beauty, electronics, fashion, home, flightabsa, tsa_md, hotels, phones, mams]
  shares: {hotels: 0.35, phones: 0.35, mams: 0.08}
  validation: [book, grocery, beauty, electronics, fashion, home, flightabsa, hotels, phones]
  seeds: 3
  rank: 32
  epochs: 3
  batch_size: 400 # word pieces
  learning_rate: 0.0011
  balance: 0.3
  patterns: 200
  written: {events: 2, plain: 2, requests: 2, rivals: 2, places: 1, services: 1, mentions: 1, linked: 1}
  remixed: 0.45
  doubtful_weight: 0.15
multilingual: # what differs from `general`
  pretrained: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b894fcb81acc59f3b34ba3efd5f42
  language: xx # all that its base knows
  learning_rate: 0.0012
  train: [beauty, electronics, fashion, home, flightabsa, tsa_md, hotels, phones, mams, gerest,
          phones_hindi]
  shares: {beauty: 0.4, electronics: 0.4, fashion: 0.4, home: 0.4, tsa_md: 0.5, hotels: 0.15, phones: 0.25,
           mams: 0.06, phones_hindi: 0.15}
  written: {events: 1, plain: 1, requests: 1, rivals: 1, services: 1, mentions: 1, linked: 1,
            spanish: 2, french: 2, german: 1, chinese: 1, japanese: 1}
  validation: [book, grocery, flightabsa, phones, gerest, phones_hindi]

# The space in which `analyze` groups opinions: docs/reviews/methods.md.
themes:
  models: [] # [general] or [multilingual] trains it again over that model's base, into the package
  rank: 64
  steps: 400
  learning_rate: 0.003
  noise: 0.6
  keep: 1.5

# Adapting such a model to a few labelled reviews: docs/reviews/adapting.md. `sentihop add --adapt` fills in
# `datasets`, and `--label-map` fills in `labels`, as in {hotels: {1: negative, 5: positive}}.
adapt:
  datasets: []
  start: general # or multilingual, or a bundle's folder
  labels: {}
  training:
    epochs: 3
    batch_size: 400
    learning_rate: 0.0003
    balance: 0.5
curve: # for each of opinion_models, its scores on a new domain by the number of labelled reviews
  general:
    corpora: [book, grocery]
    split: validation # that the reviews are drawn from
    sizes: [50, 150, 300]
    seeds: 1
  multilingual:
    corpora: [book, grocery]
    split: validation
    sizes: [150]
    seeds: 1
