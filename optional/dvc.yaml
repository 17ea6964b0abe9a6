# Costly work that is off by default. A stage here exists only while a parameter switches it on:
#
#   dvc exp run -S 'variants.encoder=[encoder]'
#   dvc exp run -S 'variants.encoder_sentences=[encoder]'
#   dvc exp run -S 'studies.ablation=[compact]'
#   dvc exp run -S 'optional/params.yaml:as_published.variants.memnet=[memnet]'
#   dvc exp run -S 'optional/params.yaml:as_published.variants.cnn=[cnn]'
#   dvc exp run -S 'optional/params.yaml:gap.variants=[memnet]'
#   dvc exp run -S 'optional/params.yaml:transfer.datasets=[laptop,restaurant]'
#   dvc exp run -S 'optional/params.yaml:opinion_models=[general]'
#   dvc exp run -S 'optional/params.yaml:adapt.datasets=[restaurant]'
#   dvc exp run -S 'optional/params.yaml:opinion_models=[general]' -S 'optional/params.yaml:ship=[general]'
#   dvc exp run -S 'optional/params.yaml:themes.models=[general]'
#
# The report depends on its results, so a plain `dvc repro` then runs it. Once it is switched off,
# its entry stays in optional/dvc.lock, which tells whether the results are still current.
# A stage that trains ends by copying its results out of DVC's reach, and `keep` brings them back.

vars: [../params.yaml]

stages:
  # A parameter may be a path or a name, so DVC sees a file's edits through a link.
  watch_encoder:
    <<: &watch
      wdir: ..
      cmd: python -m stages watch_source ${name}
      params: [encoder.pretrained]
      outs: ["data/watched/${name}": {cache: false, persist: true}]
    vars: [name: encoder]
    matrix: {variant: "${variants.encoder}"}
  watch_sentence_encoder:
    <<: *watch
    vars: [name: encoder_sentences]
    matrix: {variant: "${variants.encoder_sentences}"}
  watch_gap:
    <<: *watch
    vars: [name: gap]
    matrix: {variant: "${gap.variants}"}
    params: [optional/params.yaml: [gap.vectors]]
  watch_general:
    <<: *watch
    matrix: {model: "${opinion_models}"}
    cmd: python -m stages watch_source ${item.model}
    params: [optional/params.yaml: [general, "${item.model}"]]
    outs: ["data/watched/${item.model}": {cache: false, persist: true}]
  watch_start:
    <<: *watch
    matrix: {dataset: "${adapt.datasets}"}
    cmd: python -m stages watch_start ${item.dataset}
    deps: [optional/trained]
    params: [optional/params.yaml: [adapt.start]]
    outs: ["data/watched/start_${item.dataset}": {cache: false, persist: true}]

  # `adapt.start` may be a model that is trained here. An empty folder changes no hash, so this
  # stage makes `watch_start` wait for the training, and does nothing else.
  after_training:
    wdir: ..
    matrix: {dataset: "${adapt.datasets}", model: "${opinion_models}"}
    cmd: mkdir "optional/trained/${item.dataset}-${item.model}"
    deps: ["models/opinions/${item.model}"]
    outs: ["optional/trained/${item.dataset}-${item.model}": {cache: false}]

  # Its checkpoints are no output: DVC would delete them before the stage could carry on.
  train_encoder: &encoder
    wdir: ..
    matrix: {dataset: "${aspect_datasets}", variant: "${variants.encoder}"}
    cmd:
      - python -m stages train_encoder ${item.dataset}
      - python -m stages keep models/${item.dataset}/encoder
        data/optional/encoder/${item.dataset}.parquet
        data/optional/encoder/${item.dataset}.found.parquet
    deps: [optional/stages/train_encoder.py, src/sentihop/studies/encoder.py, src/sentihop/core,
           src/sentihop/training, src/sentihop/models/base, src/sentihop/models/bundle,
           src/sentihop/models/encoder, src/sentihop/models/english, src/sentihop/text/cleaning.py,
           src/sentihop/project/watched.py, "data/tokens/${item.dataset}.parquet",
           "data/tokens/${item.dataset}.extra.parquet",
           "data/tokens/${item.dataset}.annotations.parquet", data/watched/encoder, data/kept.txt]
    params: [encoder, seeds.encoder, device]
    outs:
      - models/${item.dataset}/encoder
      - data/optional/encoder/${item.dataset}.parquet
      - data/optional/encoder/${item.dataset}.found.parquet
  train_sentence_encoder:
    <<: *encoder
    matrix: {dataset: "${sentence_datasets}", variant: "${variants.encoder_sentences}"}
    deps: [optional/stages/train_encoder.py, src/sentihop/studies/encoder.py, src/sentihop/core,
           src/sentihop/training, src/sentihop/models/base, src/sentihop/models/bundle,
           src/sentihop/models/encoder, src/sentihop/models/english, src/sentihop/text/cleaning.py,
           src/sentihop/project/watched.py, "data/tokens/${item.dataset}.parquet",
           "data/tokens/${item.dataset}.extra.parquet", data/watched/encoder_sentences, data/kept.txt]

  sweep_ablation:
    wdir: ..
    matrix: {dataset: "${aspect_datasets}", variant: "${studies.ablation}"}
    cmd:
      - python -m stages sweep compact ablation ${item.dataset}
      - python -m stages keep data/optional/ablation/${item.dataset}.parquet
    deps: [stages/sweep.py, stages/__main__.py, src/sentihop/core, src/sentihop/training,
           src/sentihop/models/base, src/sentihop/models/bundle, src/sentihop/models/compact,
           src/sentihop/models/svm, src/sentihop/models/english,
           "data/tokens/${item.dataset}.parquet", "data/tokens/${item.dataset}.extra.parquet",
           "data/vocab/${item.dataset}.parquet", "data/vocab/${item.dataset}.extra.parquet",
           data/kept.txt]
    params: [compact, seeds.sweep, device]
    outs: ["data/optional/ablation/${item.dataset}.parquet"]

  published_memnet:
    wdir: ..
    matrix: {dataset: "${aspect_datasets}", variant: "${as_published.variants.memnet}"}
    cmd:
      - python -m stages published_memnet ${item.dataset}
      - python -m stages keep data/optional/published_memnet/${item.dataset}.parquet
    deps: [optional/stages/published_memnet.py, stages/__main__.py, src/sentihop/core,
           src/sentihop/studies/published, src/sentihop/training, src/sentihop/models/base,
           src/sentihop/models/bundle, src/sentihop/models/memnet,
           "data/tokens/${item.dataset}.parquet", "data/vocab/${item.dataset}.parquet",
           data/kept.txt]
    params: [device, optional/params.yaml: [as_published.memnet]]
    outs: ["data/optional/published_memnet/${item.dataset}.parquet"]
  published_cnn:
    wdir: ..
    matrix: {dataset: "${sentence_datasets}", variant: "${as_published.variants.cnn}"}
    cmd:
      - python -m stages published_cnn ${item.dataset}
      - python -m stages keep data/optional/published_cnn/${item.dataset}.parquet
    deps: [optional/stages/published_cnn.py, stages/__main__.py, src/sentihop/core,
           src/sentihop/studies/published, src/sentihop/training, src/sentihop/models/base,
           src/sentihop/models/bundle, src/sentihop/models/cnn,
           "data/tokens/${item.dataset}.parquet", data/kept.txt]
    params: [device, optional/params.yaml: [as_published.cnn]]
    outs: ["data/optional/published_cnn/${item.dataset}.parquet"]

  gap:
    wdir: ..
    matrix: {dataset: "${aspect_datasets}", variant: "${gap.variants}"}
    cmd:
      - python -m stages gap ${item.dataset}
      - python -m stages keep data/optional/gap/${item.dataset}.parquet
    deps: [optional/stages/gap.py, stages/__main__.py, src/sentihop/core,
           src/sentihop/studies/gap.py, src/sentihop/studies/published, src/sentihop/training,
           src/sentihop/models/base, src/sentihop/models/bundle, src/sentihop/models/memnet,
           src/sentihop/vectors/table.py, "data/tokens/${item.dataset}.parquet",
           "data/vocab/${item.dataset}.parquet", data/watched/gap, data/kept.txt]
    params:
      - memnet
      - seeds.sweep
      - device
      - optional/params.yaml: [as_published.memnet, gap.hops, gap.seeds, gap.epochs,
                               gap.hop_counts, gap.vectors]
    outs: ["data/optional/gap/${item.dataset}.parquet"]

  transfer:
    wdir: ..
    matrix: {dataset: "${transfer.datasets}"}
    cmd: python -m stages transfer ${item.dataset}
    deps: [optional/stages/transfer.py, stages/__main__.py, src/sentihop/core, src/sentihop/predict,
           src/sentihop/scoring, src/sentihop/training, src/sentihop/models, src/sentihop/vectors,
           src/sentihop/text, src/sentihop/formats, results/plan.json, data/runs,
           "data/tokens/${item.dataset}.parquet"]
    params: [report_dir]
    outs:
      - ${report_dir}/optional/transfer/${item.dataset}.csv: &tracked {cache: false, persist: true}

  opinions:
    wdir: ..
    matrix: {model: "${opinion_models}"}
    cmd: python -m stages opinions ${item.model}
    deps: [optional/stages/opinions.py, src/sentihop/core, src/sentihop/corpus,
           src/sentihop/formats, src/sentihop/text/cleaning.py,
           src/sentihop/reviews/training/corpora.py, src/sentihop/reviews/training/paths.py]
    outs: ["data/opinions/${item.model}"]

  train_general:
    wdir: ..
    matrix: {model: "${opinion_models}"}
    cmd:
      - python -m stages train_general ${item.model}
      - python -m stages keep models/opinions/${item.model} data/optional/${item.model}
    deps: [optional/stages/train_general.py, src/sentihop/core, src/sentihop/training,
           src/sentihop/models/base, src/sentihop/models/bundle, src/sentihop/models/encoder,
           src/sentihop/text/cleaning.py, src/sentihop/reviews/model/__init__.py,
           src/sentihop/reviews/model/windows.py, src/sentihop/reviews/model/network.py,
           src/sentihop/reviews/model/heads.py, src/sentihop/reviews/model/fast_heads.py,
           src/sentihop/reviews/model/span_layout.py, src/sentihop/reviews/model/reader.py,
           src/sentihop/reviews/model/decoding.py, src/sentihop/reviews/model/scores.py,
           src/sentihop/reviews/training/fitting, src/sentihop/reviews/training/corpora.py,
           src/sentihop/reviews/training/paths.py, "data/opinions/${item.model}", "data/watched/${item.model}", data/kept.txt]
    params:
      - device
      - optional/params.yaml: [general, "${item.model}"]
    outs: ["models/opinions/${item.model}", "data/optional/${item.model}"]

  score_general:
    wdir: ..
    matrix: {model: "${opinion_models}"}
    cmd: python -m stages score_general ${item.model}
    deps: [optional/stages/score_general.py, src/sentihop/core, src/sentihop/models/base,
           src/sentihop/models/bundle, src/sentihop/models/encoder, src/sentihop/text,
           src/sentihop/formats, src/sentihop/corpus, src/sentihop/scoring, src/sentihop/predict,
           src/sentihop/predictor.py, src/sentihop/reviews/model,
           src/sentihop/reviews/findings/opinions, src/sentihop/reviews/findings/review.py,
           src/sentihop/reviews/findings/reading/fillers.py,
           src/sentihop/reviews/training/corpora.py, src/sentihop/reviews/training/paths.py,
           src/sentihop/reviews/training/fitting, src/sentihop/reviews/training/scoring,
           src/sentihop/reviews/training/bootstrap.py, "data/opinions/${item.model}",
           "data/optional/${item.model}"]
    params: [report_dir]
    outs:
      - ${report_dir}/optional/${item.model}/scores.csv: *tracked
      - ${report_dir}/optional/${item.model}/behaviour.csv: *tracked
      - ${report_dir}/optional/${item.model}/checks.csv: *tracked
      - ${report_dir}/optional/${item.model}/model.json: *tracked

  ship_general: # `persist`, so that a refusal leaves the present weights in the package.
    wdir: ..
    matrix: {model: "${ship}"}
    cmd: python -m stages ship_general ${item.model}
    deps: [optional/stages/ship_general.py, src/sentihop/core,
           src/sentihop/reviews/training/corpora.py, src/sentihop/reviews/training/paths.py,
           src/sentihop/reviews/model/base_model.py, src/sentihop/predict/languages.py,
           "models/opinions/${item.model}", "data/optional/${item.model}"]
    outs:
      - src/sentihop/shipped/${item.model}: {cache: false, persist: true}

  train_themes:
    wdir: ..
    matrix: {model: "${themes.models}"}
    cmd: python -m stages train_themes ${item.model}
    deps: [optional/stages/train_themes.py, src/sentihop/reviews/training/themes,
           src/sentihop/reviews/findings/themes, src/sentihop/reviews/training/corpora.py,
           src/sentihop/reviews/model/embedding.py, src/sentihop/reviews/model/int8_bert.py,
           src/sentihop/reviews/model/onnx_graph.py, src/sentihop/reviews/model/plain_writing.py,
           src/sentihop/reviews/model/windows.py, src/sentihop/reviews/model/fast_base.py,
           src/sentihop/corpus/manifest.tsv, src/sentihop/formats/marks, src/sentihop/formats/readers/triplets.py]
    params:
      - report_dir
      - optional/params.yaml: ["${item.model}.pretrained", themes.rank, themes.steps,
                               themes.learning_rate, themes.noise, themes.keep]
    outs:
      - src/sentihop/shipped/themes/${item.model}: *tracked
      - ${report_dir}/optional/themes/${item.model}.csv: *tracked

  score_encoder:
    <<: &score
      wdir: ..
      cmd: python -m stages score ${name} ${work} ${task}_datasets "${switch}=[${item.variant}]"
      deps: [stages/score.py, src/sentihop/core, src/sentihop/scoring,
             src/sentihop/text/cleaning.py, src/sentihop/formats/writing/formulas.py, data/parsed,
             data/filtered, data/tokens, data/vocab, "data/optional/${work}"]
      params: [report_dir, "${task}_datasets"]
      metrics:
        - ${report_dir}/optional/${name}/metrics.json: *tracked
      outs:
        - ${report_dir}/optional/${name}/runs.csv: *tracked
        - ${report_dir}/optional/${name}/datasets.csv: *tracked
        - ${report_dir}/optional/${name}/robustness.csv: *tracked
        - ${report_dir}/optional/${name}/extraction.csv: *tracked
        - ${report_dir}/optional/${name}/outcomes.json: *tracked
        - ${report_dir}/optional/${name}/provenance.json: *tracked
        - ${report_dir}/optional/${name}/tables: *tracked
    vars: [{name: encoder, work: encoder, task: aspect, switch: variants.encoder}]
    matrix: {variant: "${variants.encoder}"}
  score_sentence_encoder:
    <<: *score
    vars: [{name: encoder_sentences, work: encoder, task: sentence, switch: variants.encoder_sentences}]
    matrix: {variant: "${variants.encoder_sentences}"}
  score_ablation:
    <<: *score
    vars: [{name: ablation, work: ablation, task: aspect, switch: studies.ablation}]
    matrix: {variant: "${studies.ablation}"}
  score_published_memnet:
    <<: *score
    vars: [{name: published_memnet, work: published_memnet, task: aspect,
            switch: "optional/params.yaml:as_published.variants.memnet"}]
    matrix: {variant: "${as_published.variants.memnet}"}
  score_published_cnn:
    <<: *score
    vars: [{name: published_cnn, work: published_cnn, task: sentence,
            switch: "optional/params.yaml:as_published.variants.cnn"}]
    matrix: {variant: "${as_published.variants.cnn}"}
  score_gap:
    <<: *score
    vars: [{name: gap, work: gap, task: aspect, switch: "optional/params.yaml:gap.variants"}]
    matrix: {variant: "${gap.variants}"}

  # These variants are trained by dvc.yaml, like any other. This keeps their scores for when they are off.
  score_ram: &score_variant
    <<: *score
    cmd: python -m stages score ${name} headline aspect_datasets "variants.${name}=[${name}]"
    deps: [stages/score.py, src/sentihop/core, src/sentihop/scoring, src/sentihop/text/cleaning.py,
           src/sentihop/formats/writing/formulas.py, data/parsed, data/filtered, data/tokens,
           data/vocab, results/plan.json, results/headline]
    vars: [{name: ram, task: aspect}]
    matrix: {variant: "${variants.ram}"}
  score_asgcn:
    <<: *score_variant
    vars: [{name: asgcn, task: aspect}]
    matrix: {variant: "${variants.asgcn}"}

  speed_encoder:
    <<: &speed
      wdir: ..
      cmd: python -m stages speed ${report_dir}/optional/${name}/timing.json encoder ${task}_datasets
      deps: [stages/speed.py, src/sentihop/core, src/sentihop/studies/timing.py,
             src/sentihop/predict, src/sentihop/training, src/sentihop/models, src/sentihop/vectors,
             src/sentihop/text, src/sentihop/corpus,
             "${report_dir}/optional/${name}/provenance.json"]
      outs:
        - ${report_dir}/optional/${name}/timing.json: *tracked
    vars: [{name: encoder, task: aspect}]
    matrix: {variant: "${variants.encoder}"}
  speed_sentence_encoder:
    <<: *speed
    vars: [{name: encoder_sentences, task: sentence}]
    matrix: {variant: "${variants.encoder_sentences}"}

  adapt: # It needs no word vectors, and no other model of the dataset.
    wdir: ..
    matrix: {dataset: "${adapt.datasets}"}
    cmd:
      - python -m stages adapt ${item.dataset}
      - python -m stages keep models/${item.dataset}/general
    deps: [optional/stages/adapt.py, src/sentihop/shipped, src/sentihop/core, src/sentihop/training,
           src/sentihop/models/base, src/sentihop/models/bundle, src/sentihop/models/encoder,
           src/sentihop/text, src/sentihop/scoring, src/sentihop/reviews/model,
           src/sentihop/reviews/training/adapting, src/sentihop/reviews/training/fitting,
           src/sentihop/reviews/training/corpora.py,
           src/sentihop/reviews/training/bootstrap.py, src/sentihop/reviews/training/paths.py,
           src/sentihop/predict, src/sentihop/formats, src/sentihop/display,
           src/sentihop/report/markdown.py, "data/watched/start_${item.dataset}",
           "data/parsed/${item.dataset}.json", "data/parsed/${item.dataset}.opinions.parquet",
           "data/parsed/${item.dataset}.sentences.parquet",
           "data/split/${item.dataset}.sentences.parquet", data/kept.txt]
    params:
      - device
      - report_dir
      - datasets.${item.dataset}.language
      - optional/params.yaml: [adapt.start, adapt.labels, adapt.training]
    metrics:
      - ${report_dir}/optional/adapt/${item.dataset}.json: {cache: false}
    outs:
      - models/${item.dataset}/general
      - ${report_dir}/optional/adapt/${item.dataset}.md: {cache: false}

  curve:
    wdir: ..
    matrix: {model: "${opinion_models}"}
    cmd: python -m stages curve ${item.model}
    deps: [optional/stages/curve.py, src/sentihop/core, src/sentihop/training,
           src/sentihop/models/base, src/sentihop/models/bundle, src/sentihop/models/encoder,
           src/sentihop/text, src/sentihop/scoring, src/sentihop/reviews/model,
           src/sentihop/reviews/training/adapting, src/sentihop/reviews/training/fitting,
           src/sentihop/reviews/training/corpora.py,
           src/sentihop/reviews/training/bootstrap.py, src/sentihop/reviews/training/paths.py,
           src/sentihop/formats/writing/formulas.py, "data/opinions/${item.model}",
           "models/opinions/${item.model}"]
    params:
      - device
      - report_dir
      - optional/params.yaml: [adapt.training, "curve.${item.model}"]
    outs:
      - ${report_dir}/optional/curve/${item.model}.csv: *tracked
