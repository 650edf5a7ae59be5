# The built-in resolver's own pipeline. Run `dvc repro ship score_builtin` here; see docs/characters.md.
stages:
  download:
    cmd: python download.py
    deps: [download.py]  # its output is pinned by digest, whatever code fetches it
    params: [litbank]
    outs: [data/litbank]

  train:
    cmd: python train.py
    deps:
      - train.py
      - data/litbank
      - synopses/train.txt
      - ../tropeline/characters/builtin/network.py
      - ../tropeline/characters/builtin/pairs.py
      - ../tropeline/characters/given_names.py
      - ../tropeline/characters/training/examples.py
      - ../tropeline/characters/training/lexicon.py
      - ../tropeline/characters/training/markup.py
      - ../tropeline/characters/training/train.py
      - ../tropeline/characters/words.py
      - ../tropeline/sources/litbank.py
      - ../tropeline/training/loop.py
    params: [seed, fold, train]
    outs: [data/model]

  score_neuralcoref:
    cmd: python score_neuralcoref.py
    deps:
      - score_neuralcoref.py
      - data/litbank
      - ../tropeline/characters/neuralcoref/resolver.py
      - ../tropeline/characters/neuralcoref/worker.py
      - ../tropeline/characters/training/scoring.py
      - ../tropeline/sources/litbank.py
    params: [fold]
    metrics:
      - ../metrics/coref/neuralcoref.json: {cache: false}
