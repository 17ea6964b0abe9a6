# The pipeline: fetch → parse → drop_conflict → split → tokenize → vocab → train → score → report.
# A stage's `deps` cover all the code that it imports, and its `params` all that it reads.
# DVC cannot join two lists, so a stage for both tasks stands twice: NAME and NAME_sentences.

stages:
  validate:
    cmd: python -m stages.validate
    deps:
      - stages/validate.py
      - stages/files.py
      - src/sentihop/params.py
      - src/sentihop/records.py
      - src/sentihop/settings.py
      - src/sentihop/corpus/options.py
      - src/sentihop/corpus/split_settings.py
      - src/sentihop/text/sequences.py
      - src/sentihop/models
    params:
      - params.yaml:

  fetch:
    foreach: ${published}
    do:
      cmd: python -m stages.fetch published ${key}
      deps:
        - stages/fetch.py
        - stages/files.py
        - src/sentihop/corpus/sources.py
        - src/sentihop/corpus/fetch.py
        - src/sentihop/corpus/manifest.tsv
        - src/sentihop/sample
      params:
        - published.${key}
        - aspect_datasets
        - sentence_datasets
      outs:
        - data/raw/${key}
  fetch_own:
    foreach: ${own}
    do:
      cmd: python -m stages.fetch own ${key}
      deps:
        - stages/fetch.py
        - stages/files.py
        - src/sentihop/corpus/sources.py
        - src/sentihop/corpus/fetch.py
        - ${item.train}
        - ${item.test}
      params:
        - own.${key}
      outs:
        - data/raw/${key}

  parse:
    foreach: ${aspect_datasets}
    do: &parse
      cmd: python -m stages.parse aspect ${item}
      deps:
        - stages/parse.py
        - stages/files.py
        - src/sentihop/records.py
        - src/sentihop/settings.py
        - src/sentihop/corpus
        - data/raw/${item}
      params:
        - datasets.${item}.reading
      outs:
        - data/parsed/${item}.parquet
        - data/parsed/${item}.sentences.parquet
        - data/notes/${item}.json
  parse_sentences:
    foreach: ${sentence_datasets}
    do:
      <<: *parse
      cmd: python -m stages.parse sentence ${item}

  drop_conflict:
    foreach: ${aspect_datasets}
    do: &drop_conflict
      cmd: python -m stages.drop_conflict ${item}
      deps:
        - stages/drop_conflict.py
        - stages/files.py
        - src/sentihop/records.py
        - src/sentihop/corpus/conflict.py
        - data/parsed/${item}.parquet
      outs:
        - data/filtered/${item}.parquet
        - data/notes/${item}.conflicts.json
  drop_conflict_sentences:
    foreach: ${sentence_datasets}
    do: *drop_conflict

  split:
    foreach: ${aspect_datasets}
    do: &split
      cmd: python -m stages.split ${item}
      deps:
        - stages/split.py
        - stages/files.py
        - src/sentihop/records.py
        - src/sentihop/settings.py
        - src/sentihop/corpus/split.py
        - src/sentihop/corpus/split_settings.py
        - data/filtered/${item}.parquet
        - data/parsed/${item}.sentences.parquet
      params:
        - datasets.${item}.split
      outs:
        - data/split/${item}.parquet
        - data/split/${item}.sentences.parquet
  split_sentences:
    foreach: ${sentence_datasets}
    do: *split

  tokenize:
    foreach: ${aspect_datasets}
    do: &tokenize
      cmd: python -m stages.tokenize ${item}
      deps:
        - stages/tokenize.py
        - stages/files.py
        - src/sentihop/records.py
        - src/sentihop/text
        - data/split/${item}.parquet
      params:
        - datasets.${item}.language
      outs:
        - data/tokens/${item}.parquet
  tokenize_sentences:
    foreach: ${sentence_datasets}
    do: *tokenize

  annotate:
    foreach: ${aspect_datasets}
    do:
      cmd: python -m stages.annotate ${item}
      deps:
        - stages/annotate.py
        - stages/files.py
        - src/sentihop/records.py
        - src/sentihop/text
        - src/sentihop/models/base/tagging.py
        - src/sentihop/extraction/annotations.py
        - src/sentihop/extraction/sentences.py
        - data/parsed/${item}.parquet
        - data/split/${item}.sentences.parquet
      params:
        - datasets.${item}.language
      outs:
        - data/annotations/${item}.parquet

  vectors:
    foreach: ${aspect_datasets}
    do: &vectors
      cmd: python -m stages.vectors ${item}
      deps:
        - stages/vectors.py
        - stages/files.py
        - src/sentihop/settings.py
        - src/sentihop/corpus/fetch.py
        - src/sentihop/text
        - src/sentihop/sample/vectors.zip
      params:
        - vectors
        - datasets.${item}.vectors
      outs:
        - data/vectors/${item}.json
  vectors_sentences:
    foreach: ${sentence_datasets}
    do: *vectors

  vocab:
    foreach: ${aspect_datasets}
    do: &vocab
      cmd: python -m stages.vocab ${item}
      deps:
        - stages/vocab.py
        - stages/files.py
        - src/sentihop/records.py
        - src/sentihop/settings.py
        - src/sentihop/corpus/fetch.py
        - src/sentihop/text
        - data/tokens/${item}.parquet
        - data/vectors/${item}.json
      outs:
        - data/vocab/${item}.parquet
  vocab_sentences:
    foreach: ${sentence_datasets}
    do: *vocab

  extra:
    matrix:
      dataset: ${aspect_datasets}
      variant: ${variants.compact}
    cmd: python -m stages.extra ${item.dataset}
    deps:
      - stages/extra.py
      - stages/files.py
      - src/sentihop/records.py
      - src/sentihop/settings.py
      - src/sentihop/corpus
      - src/sentihop/text
      - data/split/${item.dataset}.parquet
      - data/split/${item.dataset}.sentences.parquet
      - data/vectors/${item.dataset}.json
    params:
      - extra_data
      - published
      - datasets
    outs:
      - data/extra/${item.dataset}/tokens.parquet
      - data/extra/${item.dataset}/vocab.parquet

  # The code that all training shares, as one hash. Listed in each training stage, it would double
  # dvc.lock, which DVC rewrites after every stage.
  fingerprint:
    cmd: python -m stages.fingerprint
    deps:
      - stages/fingerprint.py
      - stages/files.py
      - stages/runs.py
      - src/sentihop/records.py
      - src/sentihop/settings.py
      - src/sentihop/corpus/fetch.py
      - src/sentihop/text
      - src/sentihop/models/base
      - src/sentihop/models/registry.py
      - src/sentihop/training
      - src/sentihop/inference/bundle.py
    outs:
      - data/training_code.sha256

  train_majority: &train_majority
    matrix:
      dataset: ${aspect_datasets}
      variant: ${variants.majority}
    cmd: python -m stages.train ${item.dataset} ${item.variant}
    deps:
      - stages/train.py
      - src/sentihop/models/majority
      - data/training_code.sha256
      - data/tokens/${item.dataset}.parquet
      - data/vocab/${item.dataset}.parquet
      - data/vectors/${item.dataset}.json
    params:
      - seeds.headline
      - device
      - datasets.${item.dataset}.language
    outs:
      - models/${item.dataset}/${item.variant}
      - results/headline/${item.dataset}/${item.variant}.parquet
  train_majority_sentences:
    <<: *train_majority
    matrix:
      dataset: ${sentence_datasets}
      variant: ${variants.majority}

  train_svm:
    matrix:
      dataset: ${aspect_datasets}
      variant: ${variants.svm}
    cmd: python -m stages.train ${item.dataset} ${item.variant}
    deps:
      - stages/train.py
      - src/sentihop/models/svm
      - data/training_code.sha256
      - data/tokens/${item.dataset}.parquet
      - data/vocab/${item.dataset}.parquet
      - data/vectors/${item.dataset}.json
    params:
      - svm
      - seeds.headline
      - device
      - datasets.${item.dataset}.language
    outs:
      - models/${item.dataset}/${item.variant}
      - results/headline/${item.dataset}/${item.variant}.parquet

  train_context_avg:
    matrix:
      dataset: ${aspect_datasets}
      variant: ${variants.context_avg}
    cmd: python -m stages.train ${item.dataset} ${item.variant}
    deps:
      - stages/train.py
      - src/sentihop/models/context_avg
      - data/training_code.sha256
      - data/tokens/${item.dataset}.parquet
      - data/vocab/${item.dataset}.parquet
      - data/vectors/${item.dataset}.json
    params:
      - context_avg
      - seeds.headline
      - device
      - datasets.${item.dataset}.language
    outs:
      - models/${item.dataset}/${item.variant}
      - results/headline/${item.dataset}/${item.variant}.parquet

  train_memnet:
    matrix:
      dataset: ${aspect_datasets}
      variant: ${variants.memnet}
    cmd: python -m stages.train ${item.dataset} ${item.variant}
    deps:
      - stages/train.py
      - src/sentihop/models/memnet
      - data/training_code.sha256
      - data/tokens/${item.dataset}.parquet
      - data/vocab/${item.dataset}.parquet
      - data/vectors/${item.dataset}.json
    params:
      - hops
      - memnet
      - seeds.headline
      - device
      - datasets.${item.dataset}.language
    outs:
      - models/${item.dataset}/${item.variant}
      - results/headline/${item.dataset}/${item.variant}.parquet

  train_lstm:
    matrix:
      dataset: ${aspect_datasets}
      variant: ${variants.lstm}
    cmd: python -m stages.train ${item.dataset} ${item.variant}
    deps:
      - stages/train.py
      - src/sentihop/models/lstm
      - data/training_code.sha256
      - data/tokens/${item.dataset}.parquet
      - data/vocab/${item.dataset}.parquet
      - data/vectors/${item.dataset}.json
    params:
      - ${item.variant}
      - seeds.headline
      - device
      - datasets.${item.dataset}.language
    outs:
      - models/${item.dataset}/${item.variant}
      - results/headline/${item.dataset}/${item.variant}.parquet

  train_cnn:
    matrix:
      dataset: ${sentence_datasets}
      variant: ${variants.cnn}
    cmd: python -m stages.train ${item.dataset} ${item.variant}
    deps:
      - stages/train.py
      - src/sentihop/models/cnn
      - data/training_code.sha256
      - data/tokens/${item.dataset}.parquet
      - data/vocab/${item.dataset}.parquet
      - data/vectors/${item.dataset}.json
    params:
      - ${item.variant}
      - seeds.headline
      - device
      - datasets.${item.dataset}.language
    outs:
      - models/${item.dataset}/${item.variant}
      - results/headline/${item.dataset}/${item.variant}.parquet

  train_extractor:
    foreach: ${aspect_datasets}
    do:
      cmd: python -m stages.train_extractor ${item}
      deps:
        - stages/train_extractor.py
        - src/sentihop/models/extractor
        - src/sentihop/models/parts
        - src/sentihop/extraction
        - data/training_code.sha256
        - data/annotations/${item}.parquet
        - data/vectors/${item}.json
      params:
        - extractor
        - seeds.headline
        - device
        - datasets.${item}.language
      outs:
        - models/${item}/extractor
        - results/extraction/${item}/found.parquet
        - results/extraction/${item}/expected.parquet

  train_compact:
    matrix:
      dataset: ${aspect_datasets}
      variant: ${variants.compact}
    cmd: python -m stages.train_compact ${item.dataset}
    deps:
      - stages/train_compact.py
      - src/sentihop/models/compact
      - src/sentihop/models/parts
      - src/sentihop/models/svm
      - data/training_code.sha256
      - data/tokens/${item.dataset}.parquet
      - data/vocab/${item.dataset}.parquet
      - data/vectors/${item.dataset}.json
      - data/extra/${item.dataset}/tokens.parquet
      - data/extra/${item.dataset}/vocab.parquet
    params:
      - compact
      - seeds.headline
      - device
      - datasets.${item.dataset}.language
    outs:
      - data/trained/${item.dataset}/compact
      - results/headline/${item.dataset}/compact.parquet
  bundle_compact:
    matrix:
      dataset: ${aspect_datasets}
      variant: ${variants.compact}
    cmd: python -m stages.bundle_compact ${item.dataset}
    deps:
      - stages/bundle_compact.py
      - stages/files.py
      - data/trained/${item.dataset}/compact
      - models/${item.dataset}/extractor
    outs:
      - models/${item.dataset}/compact

  # Its checkpoints are no output: DVC would delete them before the stage could carry on.
  train_encoder:
    matrix:
      dataset: ${aspect_datasets}
      variant: ${variants.encoder}
    cmd: python -m stages.train_encoder aspect ${item.dataset}
    deps:
      - stages/train_encoder.py
      - stages/hashes.py
      - src/sentihop/models/encoder
      - src/sentihop/extraction
      - data/training_code.sha256
      - data/tokens/${item.dataset}.parquet
      - data/annotations/${item.dataset}.parquet
    params: &encoder_params
      - encoder
      - seeds.encoder
      - device
      - datasets.${item.dataset}.language
    outs: &encoder_outs
      - models/${item.dataset}/encoder
      - data/optional/encoder/${item.dataset}/runs.parquet
      - data/optional/encoder/${item.dataset}/found.parquet
      - data/optional/encoder/${item.dataset}/inputs.json
  train_encoder_sentences:
    matrix:
      dataset: ${sentence_datasets}
      variant: ${variants.encoder_sentences}
    cmd: python -m stages.train_encoder sentence ${item.dataset}
    deps:
      - stages/train_encoder.py
      - stages/hashes.py
      - src/sentihop/models/encoder
      - src/sentihop/extraction
      - data/training_code.sha256
      - data/tokens/${item.dataset}.parquet
    params: *encoder_params
    outs: *encoder_outs

  ablate:
    matrix:
      dataset: ${aspect_datasets}
      variant: ${studies.ablation}
    cmd: python -m stages.ablate ${item.dataset}
    deps:
      - stages/ablate.py
      - stages/train_compact.py
      - stages/hashes.py
      - src/sentihop/models/compact
      - src/sentihop/models/parts
      - src/sentihop/models/svm
      - data/training_code.sha256
      - data/tokens/${item.dataset}.parquet
      - data/vocab/${item.dataset}.parquet
      - data/extra/${item.dataset}/tokens.parquet
      - data/extra/${item.dataset}/vocab.parquet
    params:
      - compact
      - studies.ablation
      - seeds.sweep
      - device
    outs:
      - data/optional/ablation/${item.dataset}/runs.parquet
      - data/optional/ablation/${item.dataset}/inputs.json

  sweep_hops:
    foreach: ${studies.hops.datasets}
    do:
      cmd: python -m stages.sweep hops ${item} memnet
      deps:
        - stages/sweep.py
        - src/sentihop/models/memnet
        - data/training_code.sha256
        - data/tokens/${item}.parquet
        - data/vocab/${item}.parquet
      params:
        - sweeps
        - studies.hop_counts
        - memnet
        - seeds.sweep
        - device
      outs:
        - results/hops/${item}/memnet.parquet

  sweep_location:
    matrix:
      dataset: ${studies.location.datasets}
      variant: ${studies.location.variants}
    cmd: python -m stages.sweep location ${item.dataset} ${item.variant}
    deps:
      - stages/sweep.py
      - src/sentihop/models/memnet
      - data/training_code.sha256
      - data/tokens/${item.dataset}.parquet
      - data/vocab/${item.dataset}.parquet
    params:
      - sweeps
      - studies.hop_counts
      - memnet
      - seeds.sweep
      - device
    outs:
      - results/location/${item.dataset}/${item.variant}.parquet

  sweep_cnn:
    foreach: ${studies.cnn_grid.datasets}
    do:
      cmd: python -m stages.sweep cnn_grid ${item} cnn
      deps:
        - stages/sweep.py
        - src/sentihop/models/cnn
        - data/training_code.sha256
        - data/tokens/${item}.parquet
        - data/vocab/${item}.parquet
      params:
        - sweeps
        - studies.cnn_grid.settings
        - cnn
        - seeds.sweep
        - device
      outs:
        - results/cnn_grid/${item}/cnn.parquet

  attention:
    foreach: ${studies.attention.datasets}
    do:
      cmd: python -m stages.attention ${item}
      deps:
        - stages/attention.py
        - src/sentihop/models/memnet
        - data/training_code.sha256
        - data/tokens/${item}.parquet
        - data/vocab/${item}.parquet
        - data/vectors/${item}.json
      params:
        - memnet
        - seeds.sweep
        - device
      outs:
        - results/attention/${item}.json

  timing:
    foreach: ${studies.timing.datasets}
    do:
      cmd: python -m stages.timing ${item}
      deps:
        - stages/timing.py
        - src/sentihop/models/memnet
        - src/sentihop/models/lstm
        - src/sentihop/models/cnn
        - data/training_code.sha256
        - src/sentihop/speed/epochs.py
        - src/sentihop/speed/baseline.py
        - src/sentihop/speed/hardware.py
        - data/tokens/${item}.parquet
        - data/vocab/${item}.parquet
      params:
        - studies.hop_counts
        - memnet
        - lstm
        - tdlstm
        - tdlstm_att
      outs:
        - results/timing/${item}.json

  # A bundle is made with its runs, so `results` stands for the default run's part of `models`.
  speed:
    cmd: python -m stages.speed data/speed.json
    deps:
      - stages/speed.py
      - stages/plan.py
      - data/training_code.sha256
      - src/sentihop/analysis
      - src/sentihop/corpus
      - src/sentihop/extraction
      - src/sentihop/inference
      - src/sentihop/models
      - src/sentihop/speed
      - data/tokens
      - results
    params:
      - aspect_datasets
      - sentence_datasets
      - variants
    outs:
      - data/speed.json

  score:
    cmd: python -m stages.score
    deps:
      - stages/score.py
      - stages/scoring.py
      - stages/plan.py
      - stages/files.py
      - src/sentihop/records.py
      - src/sentihop/scoring
      - src/sentihop/reporting/exports.py
      - data/tokens
      - data/notes
      - data/vectors
      - results
    params:
      - report_dir
      - aspect_datasets
      - sentence_datasets
      - variants
      - datasets
      - studies.hops
      - studies.location
      - studies.cnn_grid.datasets
      - studies.attention
    metrics:
      - ${report_dir}/metrics.json: {cache: false}
    outs:
      - ${report_dir}/runs.csv: {cache: false}
      - ${report_dir}/datasets.csv: {cache: false}
      - ${report_dir}/robustness.csv: {cache: false}
      - ${report_dir}/extraction.csv: {cache: false}
      - ${report_dir}/outcomes.json: {cache: false}
      - ${report_dir}/provenance.json: {cache: false}
      - ${report_dir}/tables: {cache: false}
      - ${report_dir}/plots/learning_curves.csv: {cache: false}
      - ${report_dir}/plots/hops.csv: {cache: false}
      - ${report_dir}/plots/confusion.csv: {cache: false}
      - ${report_dir}/optional/README.md: {cache: false}

  # These stages exist only while their work is switched on, so no default run touches their files.
  score_encoder:
    foreach: ${variants.encoder}
    do:
      cmd: python -m stages.score_optional encoder
      deps:
        - stages/score_optional.py
        - stages/scoring.py
        - stages/hashes.py
        - stages/files.py
        - src/sentihop/records.py
        - src/sentihop/scoring
        - src/sentihop/reporting/exports.py
        - data/tokens
        - data/notes
        - data/vectors
        - data/annotations
        - data/optional/encoder
      params:
        - report_dir
        - aspect_datasets
        - datasets
      metrics:
        - ${report_dir}/optional/encoder/metrics.json: {cache: false}
      outs:
        - ${report_dir}/optional/encoder/runs.csv: {cache: false}
        - ${report_dir}/optional/encoder/datasets.csv: {cache: false}
        - ${report_dir}/optional/encoder/robustness.csv: {cache: false}
        - ${report_dir}/optional/encoder/extraction.csv: {cache: false}
        - ${report_dir}/optional/encoder/outcomes.json: {cache: false}
        - ${report_dir}/optional/encoder/provenance.json: {cache: false}
        - ${report_dir}/optional/encoder/tables: {cache: false}
  speed_encoder:
    foreach: ${variants.encoder}
    do:
      cmd: python -m stages.speed ${report_dir}/optional/encoder/timing.json aspect_datasets
      deps:
        - stages/speed.py
        - stages/plan.py
        - data/training_code.sha256
        - src/sentihop/analysis
        - src/sentihop/corpus
        - src/sentihop/extraction
        - src/sentihop/inference
        - src/sentihop/models/encoder
        - src/sentihop/speed
        - ${report_dir}/optional/encoder/provenance.json
      params:
        - aspect_datasets
      outs:
        - ${report_dir}/optional/encoder/timing.json: {cache: false}
  score_encoder_sentences:
    foreach: ${variants.encoder_sentences}
    do:
      cmd: python -m stages.score_optional encoder_sentences
      deps:
        - stages/score_optional.py
        - stages/scoring.py
        - stages/hashes.py
        - stages/files.py
        - src/sentihop/records.py
        - src/sentihop/scoring
        - src/sentihop/reporting/exports.py
        - data/tokens
        - data/notes
        - data/vectors
        - data/optional/encoder
      params:
        - report_dir
        - sentence_datasets
        - datasets
      metrics:
        - ${report_dir}/optional/encoder_sentences/metrics.json: {cache: false}
      outs:
        - ${report_dir}/optional/encoder_sentences/runs.csv: {cache: false}
        - ${report_dir}/optional/encoder_sentences/datasets.csv: {cache: false}
        - ${report_dir}/optional/encoder_sentences/robustness.csv: {cache: false}
        - ${report_dir}/optional/encoder_sentences/extraction.csv: {cache: false}
        - ${report_dir}/optional/encoder_sentences/outcomes.json: {cache: false}
        - ${report_dir}/optional/encoder_sentences/provenance.json: {cache: false}
        - ${report_dir}/optional/encoder_sentences/tables: {cache: false}
  speed_encoder_sentences:
    foreach: ${variants.encoder_sentences}
    do:
      cmd: python -m stages.speed ${report_dir}/optional/encoder_sentences/timing.json sentence_datasets
      deps:
        - stages/speed.py
        - stages/plan.py
        - data/training_code.sha256
        - src/sentihop/analysis
        - src/sentihop/corpus
        - src/sentihop/extraction
        - src/sentihop/inference
        - src/sentihop/models/encoder
        - src/sentihop/speed
        - ${report_dir}/optional/encoder_sentences/provenance.json
      params:
        - sentence_datasets
      outs:
        - ${report_dir}/optional/encoder_sentences/timing.json: {cache: false}
  score_ablation:
    foreach: ${studies.ablation}
    do:
      cmd: python -m stages.score_optional ablation
      deps:
        - stages/score_optional.py
        - stages/scoring.py
        - stages/hashes.py
        - stages/files.py
        - src/sentihop/records.py
        - src/sentihop/scoring
        - src/sentihop/reporting/exports.py
        - data/tokens
        - data/notes
        - data/vectors
        - data/optional/ablation
      params:
        - report_dir
        - aspect_datasets
        - datasets
      metrics:
        - ${report_dir}/optional/ablation/metrics.json: {cache: false}
      outs:
        - ${report_dir}/optional/ablation/runs.csv: {cache: false}
        - ${report_dir}/optional/ablation/datasets.csv: {cache: false}
        - ${report_dir}/optional/ablation/robustness.csv: {cache: false}
        - ${report_dir}/optional/ablation/extraction.csv: {cache: false}
        - ${report_dir}/optional/ablation/outcomes.json: {cache: false}
        - ${report_dir}/optional/ablation/provenance.json: {cache: false}
        - ${report_dir}/optional/ablation/tables: {cache: false}

  report:
    cmd: python -m stages.report
    deps:
      - stages/report.py
      - stages/gather.py
      - stages/hashes.py
      - stages/files.py
      - src/sentihop/scoring
      - src/sentihop/reporting
      - ${report_dir}/tables
      - ${report_dir}/outcomes.json
      - ${report_dir}/optional
      # What optional results are checked against. provenance.json stands for the data.
      - ${report_dir}/provenance.json
      - data/training_code.sha256
      - src/sentihop/models
    params:
      - report_dir
      - compact
      - encoder
    outs:
      - ${report_dir}/README.md: {cache: false}
      - ${report_dir}/figures: {cache: false}

  explore:
    cmd: python -m stages.explore
    deps:
      - stages/explore.py
      - stages/plan.py
      - stages/files.py
      - src/sentihop/records.py
      - src/sentihop/scoring
      - src/sentihop/reporting
      - data/tokens
      - results
      - ${report_dir}/README.md
      - ${report_dir}/figures
    params:
      - report_dir
      - aspect_datasets
      - sentence_datasets
      - variants
      - datasets
    outs:
      - ${report_dir}/explore.html

  timing_report:
    cmd: python -m stages.timing_report
    deps:
      - stages/timing_report.py
      - stages/gather.py
      - stages/hashes.py
      - stages/files.py
      - src/sentihop/scoring
      - src/sentihop/reporting
      - results
      - data/speed.json
      - ${report_dir}/optional
      - ${report_dir}/README.md
    params:
      - report_dir
      - studies.timing.datasets
    outs:
      - ${report_dir}/timing.md: {cache: false}
      - ${report_dir}/timing.svg: {cache: false}

plots:
  - learning_curves:
      template: src/sentihop/reporting/plots/learning_curves.json
      title: Learning curves of the saved runs
      x: epoch
      y:
        ${report_dir}/plots/learning_curves.csv: validation_accuracy
      y_label: validation accuracy, %
  - hops:
      template: src/sentihop/reporting/plots/hops.json
      title: Accuracy by hops, with 95% intervals
      x: hops
      y:
        ${report_dir}/plots/hops.csv: accuracy
      y_label: test accuracy, %
  - confusion:
      template: src/sentihop/reporting/plots/confusion.json
      title: Confusion matrices of the saved runs
      x: predicted
      y:
        ${report_dir}/plots/confusion.csv: expected
