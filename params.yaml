# Change any value for one experiment with `dvc exp run -S hops=7` or `-S cnn.dropout=0.3`.
# docs/parameters.md explains each.

hops: 3 # of memnet and its location variants
sweeps: true # false leaves out the hop, location and CNN sweeps
device: cpu # cpu, cuda or auto
vectors: en_core_web_lg # or the path or URL of a GloVe text or zip file
report_dir: reports

seeds:
  headline: 5
  sweep: 3

# What is trained: these datasets, with the variants that fit them.
aspect_datasets:
  - laptop
  - restaurant
sentence_datasets:
  - mr
variants:
  majority:
    - majority
  svm:
    - svm
  lstm:
    - lstm
    - tdlstm
    - tdlstm_att
  context_avg:
    - context_avg
  memnet:
    - memnet
    - memnet_loc1
    - memnet_loc2
    - memnet_loc3
    - memnet_loc4
    - memnet_loc4_linear
  cnn:
    - cnn
    - cnn_glove

# The papers' further tables and figures.
studies:
  hop_counts:
    - 1
    - 2
    - 3
    - 4
    - 5
    - 6
    - 7
    - 8
    - 9
  hops:
    datasets:
      - laptop
      - restaurant
  location:
    datasets:
      - restaurant
    variants:
      - memnet_loc1
      - memnet_loc2
      - memnet_loc3
      - memnet_loc4
      - memnet_loc4_linear
  cnn_grid:
    datasets:
      - mr
    settings:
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
  attention:
    datasets:
      - restaurant
  timing:
    datasets:
      - restaurant

# How each dataset is read and split. A share is held out only where no file gives that split.
datasets:
  laptop:
    language: en
    vectors: null
    reading: {}
    split:
      validation: 0.1
      test: 0.2
      seed: 0
  restaurant:
    language: en
    vectors: null
    reading: {}
    split:
      validation: 0.1
      test: 0.2
      seed: 0
  mr:
    language: en
    vectors: null
    reading: {}
    split:
      validation: 0.2
      test: 0.2
      seed: 0
  mams:
    language: en
    vectors: null
    reading: {}
    split:
      validation: 0.1
      test: 0.2
      seed: 0

# Files that are downloaded, by their names in src/sentihop/corpus/manifest.tsv.
published:
  laptop:
    train: semeval14/Laptops_Train.xml
    test: semeval14/Laptops_Test_Gold.xml
    robustness: arts/laptop_test_enriched.json
  restaurant:
    train: semeval14/Restaurants_Train.xml
    test: semeval14/Restaurants_Test_Gold.xml
    robustness: arts/rest_test_enriched.json
  mr:
    positive: mr/rt-polarity.pos
    negative: mr/rt-polarity.neg
  mams:
    train: mams/train.xml
    validation: mams/val.xml
    test: mams/test.xml

# Your own files. `sentihop add` fills this in.
own: {}
