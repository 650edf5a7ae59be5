# Each stage's deps are its data, then the code that it imports. A test keeps the two in step.
stages:
  crawl_tropes:
    cmd: python -m stages.crawl_tropes
    params: [seed, crawl, crawl_tropes, "profiles.${profile}.crawl", "profiles.${profile}.crawl_tropes"]
    deps:
      - inputs
      - stages/__init__.py
      - stages/crawl_tropes.py
      - stages/crawling.py
      - stages/project.py
      - tropeline/__init__.py
      - tropeline/core
      - tropeline/sources/__init__.py
      - tropeline/sources/archives.py
      - tropeline/sources/documents.py
      - tropeline/sources/films.py
      - tropeline/sources/formats.py
      - tropeline/sources/gutenberg/__init__.py
      - tropeline/sources/gutenberg/apparatus.py
      - tropeline/sources/gutenberg/blocks.py
      - tropeline/sources/gutenberg/book.py
      - tropeline/sources/gutenberg/markup.py
      - tropeline/sources/gutenberg/wrapping.py
      - tropeline/sources/manifest.py
      - tropeline/sources/mpst.py
      - tropeline/sources/own.py
      - tropeline/sources/sheets.py
      - tropeline/sources/tagged.py
      - tropeline/sources/timos.py
      - tropeline/sources/tvtropes
      - tropeline/sources/web
      - tropeline/text/__init__.py
      - tropeline/text/checks.py
      - tropeline/text/layout.py
    outs: ["data/${profile}/crawl_tropes"]

  clean_tropes:
    cmd: python -m stages.clean_tropes
    params: [clean_tropes]
    deps:
      - data/${profile}/crawl_tropes
      - stages/__init__.py
      - stages/clean_tropes.py
      - stages/declared.py
      - stages/project.py
      - stages/working.py
      - tropeline/__init__.py
      - tropeline/core
      - tropeline/text/__init__.py
      - tropeline/text/actors.py
      - tropeline/text/cleaning.py
      - tropeline/text/sentences.py
      - tropeline/text/story.py
      - tropeline/text/tables.py
      - tropeline/tropes/__init__.py
      - tropeline/tropes/corpus.py
      - tropeline/work
    outs: ["data/${profile}/clean_tropes"]

  coref:
    cmd: python -m stages.coref
    params: [coref]
    deps:
      - data/${profile}/clean_tropes
      - stages/__init__.py
      - stages/coref.py
      - stages/declared.py
      - stages/project.py
      - stages/working.py
      - tropeline/__init__.py
      - tropeline/characters/__init__.py
      - tropeline/characters/aliases.py
      - tropeline/characters/backends.py
      - tropeline/characters/builtin
      - tropeline/characters/cast.py
      - tropeline/characters/given_names.py
      - tropeline/characters/job.py
      - tropeline/characters/lexicon.py
      - tropeline/characters/names.py
      - tropeline/characters/naming.py
      - tropeline/characters/neuralcoref
      - tropeline/characters/tables.py
      - tropeline/characters/words.py
      - tropeline/core
      - tropeline/hardware.py
      - tropeline/hub.py
      - tropeline/text/__init__.py
      - tropeline/text/chunks.py
      - tropeline/text/story.py
      - tropeline/text/tables.py
      - tropeline/work
    outs: ["data/${profile}/coref"]

  graph:
    cmd: python -m stages.graph
    deps:
      - data/${profile}/clean_tropes
      - data/${profile}/coref
      - stages/__init__.py
      - stages/graph.py
      - stages/project.py
      - tropeline/__init__.py
      - tropeline/characters/__init__.py
      - tropeline/characters/cast.py
      - tropeline/characters/graph.py
      - tropeline/characters/tables.py
      - tropeline/core
      - tropeline/text/__init__.py
      - tropeline/text/story.py
      - tropeline/text/tables.py
    outs: ["data/${profile}/graph"]

  sentence_features:
    cmd: python -m stages.sentence_features
    params: ["profiles.${profile}.encoder"]
    deps:
      - data/${profile}/clean_tropes/stories.parquet
      - stages/__init__.py
      - stages/declared.py
      - stages/project.py
      - stages/sentence_features.py
      - stages/working.py
      - tropeline/__init__.py
      - tropeline/core
      - tropeline/features/__init__.py
      - tropeline/features/encoder.py
      - tropeline/features/int8.py
      - tropeline/features/jobs.py
      - tropeline/features/packed.py
      - tropeline/features/padded.py
      - tropeline/features/pretrained.py
      - tropeline/features/store.py
      - tropeline/features/windows.py
      - tropeline/hardware.py
      - tropeline/hub.py
      - tropeline/text/__init__.py
      - tropeline/text/actors.py
      - tropeline/text/cleaning.py
      - tropeline/text/story.py
      - tropeline/text/tables.py
      - tropeline/work
    outs: ["data/${profile}/sentence_features"]

  paragraph_features:
    cmd: python -m stages.paragraph_features
    params: ["profiles.${profile}.encoder"]
    deps:
      - data/${profile}/clean_tropes/stories.parquet
      - stages/__init__.py
      - stages/declared.py
      - stages/paragraph_features.py
      - stages/project.py
      - stages/working.py
      - tropeline/__init__.py
      - tropeline/core
      - tropeline/features/__init__.py
      - tropeline/features/encoder.py
      - tropeline/features/int8.py
      - tropeline/features/jobs.py
      - tropeline/features/packed.py
      - tropeline/features/padded.py
      - tropeline/features/pretrained.py
      - tropeline/features/store.py
      - tropeline/features/windows.py
      - tropeline/hardware.py
      - tropeline/hub.py
      - tropeline/text/__init__.py
      - tropeline/text/actors.py
      - tropeline/text/cleaning.py
      - tropeline/text/paragraphs.py
      - tropeline/text/story.py
      - tropeline/text/tables.py
      - tropeline/work
    outs: ["data/${profile}/paragraph_features"]

  graph_features:
    cmd: python -m stages.graph_features
    params: [coref, "profiles.${profile}.encoder"]
    deps:
      - data/${profile}/coref
      - data/${profile}/graph
      - data/${profile}/sentence_features
      - stages/__init__.py
      - stages/declared.py
      - stages/graph_features.py
      - stages/project.py
      - stages/working.py
      - tropeline/__init__.py
      - tropeline/characters/__init__.py
      - tropeline/characters/cast.py
      - tropeline/characters/graph.py
      - tropeline/characters/tables.py
      - tropeline/core
      - tropeline/features/__init__.py
      - tropeline/features/edges.py
      - tropeline/features/encoder.py
      - tropeline/features/int8.py
      - tropeline/features/jobs.py
      - tropeline/features/packed.py
      - tropeline/features/padded.py
      - tropeline/features/pretrained.py
      - tropeline/features/store.py
      - tropeline/features/windows.py
      - tropeline/hardware.py
      - tropeline/hub.py
      - tropeline/text/__init__.py
      - tropeline/text/actors.py
      - tropeline/text/cleaning.py
      - tropeline/text/story.py
      - tropeline/work
    outs: ["data/${profile}/graph_features"]

  word_features:
    cmd: python -m stages.word_features
    params: [seed, word_features, "profiles.${profile}.word_features"]
    deps:
      - inputs/word-vectors
      - data/${profile}/clean_tropes
      - stages/__init__.py
      - stages/declared.py
      - stages/project.py
      - stages/word_features.py
      - tropeline/__init__.py
      - tropeline/core
      - tropeline/features/__init__.py
      - tropeline/features/bags.py
      - tropeline/features/store.py
      - tropeline/features/words.py
      - tropeline/text/__init__.py
      - tropeline/text/story.py
      - tropeline/text/tables.py
      - tropeline/training/__init__.py
      - tropeline/training/checkpoints.py
    outs: ["data/${profile}/word_features"]

  train_tropes:
    foreach: ${train_tropes}
    do:
      cmd: python -m stages.train_tropes ${key}
      params: [seed, "train_tropes.${key}", "models.tropes.${item.model}"]
      deps:
        - inputs/glossary.toml
        - data/${profile}/clean_tropes
        - data/${profile}/graph_features
        - data/${profile}/paragraph_features
        - data/${profile}/sentence_features
        - data/${profile}/word_features
        - stages/__init__.py
        - stages/declared.py
        - stages/entries.py
        - stages/project.py
        - stages/train_tropes.py
        - tropeline/__init__.py
        - tropeline/core
        - tropeline/evaluation/__init__.py
        - tropeline/evaluation/cards.py
        - tropeline/evaluation/decisions.py
        - tropeline/evaluation/scores.py
        - tropeline/features/__init__.py
        - tropeline/features/bags.py
        - tropeline/features/encoder.py
        - tropeline/features/int8.py
        - tropeline/features/packed.py
        - tropeline/features/padded.py
        - tropeline/features/pretrained.py
        - tropeline/features/store.py
        - tropeline/features/tuning.py
        - tropeline/features/windows.py
        - tropeline/hardware.py
        - tropeline/hub.py
        - tropeline/text/__init__.py
        - tropeline/text/actors.py
        - tropeline/text/cleaning.py
        - tropeline/text/paragraphs.py
        - tropeline/text/story.py
        - tropeline/text/tables.py
        - tropeline/training
        - tropeline/tropes/__init__.py
        - tropeline/tropes/attended.py
        - tropeline/tropes/batches.py
        - tropeline/tropes/card.py
        - tropeline/tropes/dataset.py
        - tropeline/tropes/emotions.py
        - tropeline/tropes/fitting.py
        - tropeline/tropes/glossary.py
        - tropeline/tropes/labels.py
        - tropeline/tropes/layers.py
        - tropeline/tropes/matching.py
        - tropeline/tropes/models/${item.model}.py
        - tropeline/tropes/models/__init__.py
        - tropeline/tropes/msrrn.py
        - tropeline/tropes/pooling.py
        - tropeline/tropes/scoring.py
        - tropeline/tropes/stack.py
        - tropeline/tropes/stacking.py
        - tropeline/tropes/terms.py
      outs: ["models/${profile}/tropes/${key}"]

  evaluate_tropes:
    foreach: ${train_tropes}
    do:
      cmd: python -m stages.evaluate_tropes ${key}
      params: [seed, evaluate]
      deps:
        - models/${profile}/tropes/${key}
        - stages/__init__.py
        - stages/evaluate_tropes.py
        - stages/project.py
        - stages/results.py
        - tropeline/__init__.py
        - tropeline/core
        - tropeline/evaluation/__init__.py
        - tropeline/evaluation/bootstrap.py
        - tropeline/evaluation/decisions.py
        - tropeline/evaluation/scores.py
        - tropeline/evaluation/seeds.py
        - tropeline/evaluation/tropes.py
        - tropeline/tropes/__init__.py
        - tropeline/tropes/scoring.py
      outs:
        - metrics/${profile}/tropes/${key}.json: {cache: false}
      plots:
        - plots/${profile}/tropes/${key}/precision_recall.csv: {x: recall, y: precision}
        - plots/${profile}/tropes/${key}/training.csv: {x: epoch, y: validation, y_label: validation mAP}

  evaluate_top:
    foreach: ${top_tropes}
    do:
      cmd: python -m stages.evaluate_top ${key}
      params: [seed, evaluate, "top_tropes.${key}"]
      deps:
        - models/${profile}/tropes/${item.row}
        - stages/__init__.py
        - stages/evaluate_top.py
        - stages/project.py
        - stages/results.py
        - tropeline/__init__.py
        - tropeline/core
        - tropeline/evaluation/__init__.py
        - tropeline/evaluation/bootstrap.py
        - tropeline/evaluation/decisions.py
        - tropeline/evaluation/scores.py
        - tropeline/evaluation/seeds.py
        - tropeline/evaluation/tropes.py
        - tropeline/tropes/__init__.py
        - tropeline/tropes/scoring.py
      outs:
        - metrics/${profile}/tropes/${key}.json: {cache: false}

  audit_tropes:
    foreach: ${audit_tropes}
    do:
      cmd: python -m stages.audit_tropes ${item}
      params: [seed, audit_tropes]
      deps:
        - data/${profile}/clean_tropes
        - data/${profile}/sentence_features
        - models/${profile}/tropes/${item}
        - stages/__init__.py
        - stages/audit_tropes.py
        - stages/project.py
        - stages/results.py
        - tropeline/__init__.py
        - tropeline/core
        - tropeline/evaluation/__init__.py
        - tropeline/evaluation/audit.py
        - tropeline/evaluation/bootstrap.py
        - tropeline/evaluation/decisions.py
        - tropeline/evaluation/scores.py
        - tropeline/evaluation/seeds.py
        - tropeline/evaluation/tropes.py
        - tropeline/features/__init__.py
        - tropeline/features/encoder.py
        - tropeline/features/int8.py
        - tropeline/features/packed.py
        - tropeline/features/padded.py
        - tropeline/features/pretrained.py
        - tropeline/features/store.py
        - tropeline/features/windows.py
        - tropeline/hardware.py
        - tropeline/hub.py
        - tropeline/text/__init__.py
        - tropeline/text/actors.py
        - tropeline/text/cleaning.py
        - tropeline/text/story.py
        - tropeline/text/tables.py
        - tropeline/training/__init__.py
        - tropeline/training/history.py
        - tropeline/training/model.py
        - tropeline/tropes/__init__.py
        - tropeline/tropes/card.py
        - tropeline/tropes/labels.py
        - tropeline/tropes/matching.py
        - tropeline/tropes/scoring.py
        - tropeline/tropes/stack.py
        - tropeline/tropes/terms.py
      outs:
        - metrics/${profile}/audit/${item}.json: {cache: false}
      plots:
        - plots/${profile}/audit/${item}/reliability.csv: {x: predicted, y: observed}

  crawl_gutenberg:
    cmd: python -m stages.crawl_gutenberg
    params: [crawl, "profiles.${profile}.crawl", "profiles.${profile}.crawl_gutenberg"]
    deps:
      - inputs
      - stages/__init__.py
      - stages/crawl_gutenberg.py
      - stages/crawling.py
      - stages/project.py
      - tropeline/__init__.py
      - tropeline/core
      - tropeline/sources/__init__.py
      - tropeline/sources/documents.py
      - tropeline/sources/films.py
      - tropeline/sources/formats.py
      - tropeline/sources/gutenberg/__init__.py
      - tropeline/sources/gutenberg/apparatus.py
      - tropeline/sources/gutenberg/blocks.py
      - tropeline/sources/gutenberg/book.py
      - tropeline/sources/gutenberg/catalogue.py
      - tropeline/sources/gutenberg/crawl.py
      - tropeline/sources/gutenberg/markup.py
      - tropeline/sources/gutenberg/wrapping.py
      - tropeline/sources/manifest.py
      - tropeline/sources/mpst.py
      - tropeline/sources/own.py
      - tropeline/sources/sheets.py
      - tropeline/sources/tagged.py
      - tropeline/sources/tvtropes
      - tropeline/sources/web
      - tropeline/text/__init__.py
      - tropeline/text/checks.py
      - tropeline/text/layout.py
    outs: ["data/${profile}/crawl_gutenberg"]

  clean_stories:
    cmd: python -m stages.clean_stories
    deps:
      - data/${profile}/crawl_gutenberg
      - stages/__init__.py
      - stages/clean_stories.py
      - stages/declared.py
      - stages/project.py
      - stages/working.py
      - tropeline/__init__.py
      - tropeline/core
      - tropeline/sources/__init__.py
      - tropeline/sources/gutenberg/__init__.py
      - tropeline/sources/gutenberg/apparatus.py
      - tropeline/sources/gutenberg/blocks.py
      - tropeline/sources/gutenberg/book.py
      - tropeline/sources/gutenberg/markup.py
      - tropeline/sources/gutenberg/stories.py
      - tropeline/sources/gutenberg/wrapping.py
      - tropeline/text/__init__.py
      - tropeline/text/actors.py
      - tropeline/text/cleaning.py
      - tropeline/text/story.py
      - tropeline/work
    outs: ["data/${profile}/clean_stories"]

  pairs:
    cmd: python -m stages.pairs
    params: [seed, pairs, "profiles.${profile}.pairs"]
    deps:
      - data/${profile}/crawl_gutenberg
      - data/${profile}/clean_stories
      - stages/__init__.py
      - stages/pairs.py
      - stages/project.py
      - tropeline/__init__.py
      - tropeline/core
      - tropeline/order/__init__.py
      - tropeline/order/authors.py
      - tropeline/order/copies.py
      - tropeline/order/pairs.py
      - tropeline/order/splits.py
      - tropeline/text/__init__.py
      - tropeline/text/sentences.py
      - tropeline/text/story.py
    outs: ["data/${profile}/pairs"]

  pair_features:
    cmd: python -m stages.pair_features
    params: ["profiles.${profile}.pair_features"]
    deps:
      - data/${profile}/pairs/pairs.parquet
      - stages/__init__.py
      - stages/declared.py
      - stages/pair_features.py
      - stages/project.py
      - stages/working.py
      - tropeline/__init__.py
      - tropeline/core
      - tropeline/features/__init__.py
      - tropeline/features/encoder.py
      - tropeline/features/int8.py
      - tropeline/features/jobs.py
      - tropeline/features/packed.py
      - tropeline/features/padded.py
      - tropeline/features/pretrained.py
      - tropeline/features/store.py
      - tropeline/features/windows.py
      - tropeline/hardware.py
      - tropeline/hub.py
      - tropeline/text/__init__.py
      - tropeline/text/actors.py
      - tropeline/text/cleaning.py
      - tropeline/text/story.py
      - tropeline/work
    outs: ["data/${profile}/pair_features"]

  runs:
    cmd: python -m stages.runs
    params: [seed, runs, "profiles.${profile}.runs", pairs, "profiles.${profile}.pairs"]
    deps:
      - data/${profile}/clean_stories
      - data/${profile}/pairs/pairs.parquet
      - stages/__init__.py
      - stages/pairs.py
      - stages/project.py
      - stages/runs.py
      - tropeline/__init__.py
      - tropeline/core
      - tropeline/order/__init__.py
      - tropeline/order/authors.py
      - tropeline/order/copies.py
      - tropeline/order/pairs.py
      - tropeline/order/runs.py
      - tropeline/order/splits.py
      - tropeline/text/__init__.py
      - tropeline/text/sentences.py
      - tropeline/text/story.py
    outs: ["data/${profile}/runs"]

  train_order:
    foreach: ${train_order}
    do:
      cmd: python -m stages.train_order ${key}
      params: [seed, "train_order.${key}", "models.order.${item.model}"]
      deps:
        - data/${profile}/pairs/pairs.parquet
        - data/${profile}/pair_features
        - data/${profile}/runs
        - stages/__init__.py
        - stages/declared.py
        - stages/entries.py
        - stages/project.py
        - stages/train_order.py
        - tropeline/__init__.py
        - tropeline/core
        - tropeline/features/__init__.py
        - tropeline/features/encoder.py
        - tropeline/features/int8.py
        - tropeline/features/packed.py
        - tropeline/features/padded.py
        - tropeline/features/pretrained.py
        - tropeline/features/store.py
        - tropeline/features/tuning.py
        - tropeline/features/windows.py
        - tropeline/hardware.py
        - tropeline/hub.py
        - tropeline/order/__init__.py
        - tropeline/order/batches.py
        - tropeline/order/classifier.py
        - tropeline/order/dataset.py
        - tropeline/order/head.py
        - tropeline/order/judge.py
        - tropeline/order/models/${item.model}.py
        - tropeline/order/models/__init__.py
        - tropeline/order/odds.py
        - tropeline/order/scoring.py
        - tropeline/order/sequencing.py
        - tropeline/order/tuning.py
        - tropeline/order/vocabulary.py
        - tropeline/text/__init__.py
        - tropeline/text/actors.py
        - tropeline/text/chunks.py
        - tropeline/text/cleaning.py
        - tropeline/text/sentences.py
        - tropeline/text/story.py
        - tropeline/training
      outs: ["models/${profile}/order/${key}"]

  evaluate_order:
    foreach: ${train_order}
    do:
      cmd: python -m stages.evaluate_order ${key}
      params: [seed, evaluate]
      deps:
        - models/${profile}/order/${key}
        - stages/__init__.py
        - stages/evaluate_order.py
        - stages/project.py
        - stages/results.py
        - tropeline/__init__.py
        - tropeline/core
        - tropeline/evaluation/__init__.py
        - tropeline/evaluation/bootstrap.py
        - tropeline/evaluation/order.py
        - tropeline/evaluation/runs.py
        - tropeline/evaluation/scores.py
        - tropeline/evaluation/seeds.py
        - tropeline/order/__init__.py
        - tropeline/order/odds.py
        - tropeline/order/scoring.py
        - tropeline/order/sequencing.py
      outs:
        - metrics/${profile}/order/${key}.json: {cache: false}
      plots:
        - plots/${profile}/order/${key}/training.csv: {x: epoch, y: validation, y_label: validation accuracy}

  report:
    cmd: python -m stages.report
    params: [seed, evaluate, train_tropes, top_tropes, train_order]
    deps:
      - data/${profile}/clean_tropes
      - data/${profile}/coref
      - data/${profile}/graph
      - data/${profile}/clean_stories/report.json
      - data/${profile}/pairs
      - models/${profile}
      - metrics/${profile}
      - stages/__init__.py
      - stages/project.py
      - stages/report.py
      - stages/results.py
      - tropeline/__init__.py
      - tropeline/core
      - tropeline/evaluation/__init__.py
      - tropeline/evaluation/analyses
      - tropeline/evaluation/bootstrap.py
      - tropeline/evaluation/decisions.py
      - tropeline/evaluation/order.py
      - tropeline/evaluation/published.py
      - tropeline/evaluation/scores.py
      - tropeline/evaluation/seeds.py
      - tropeline/evaluation/tropes.py
      - tropeline/order/__init__.py
      - tropeline/order/scoring.py
      - tropeline/report/__init__.py
      - tropeline/report/forests.py
      - tropeline/report/geometry.py
      - tropeline/report/rendering.py
      - tropeline/report/results.py
      - tropeline/report/templates
      - tropeline/tropes/__init__.py
      - tropeline/tropes/labels.py
      - tropeline/tropes/scoring.py
    outs:
      - reports/${profile}/data.json: {cache: false}
      - reports/${profile}/analyses.json: {cache: false}
      - reports/${profile}/index.html: {cache: false}

metrics: [metrics]
