# The built-in resolver's own pipeline. Run `dvc repro score_builtin` here; see docs/characters.md.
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
      - ../tropeline/training/state.py
    params: [seed, fold, train]
    outs: [data/model]

  ship:
    cmd: python ship.py
    deps: [ship.py, data/model]
    outs:
      - ../tropeline/characters/builtin/weights/config.json: {cache: false}
      - ../tropeline/characters/builtin/weights/model.safetensors: {cache: false}

  score_builtin:
    cmd: python score_builtin.py
    deps:
      - score_builtin.py
      - data/litbank
      - synopses/held-out.txt
      - ../tropeline/characters/aliases.py
      - ../tropeline/characters/builtin/clustering.py
      - ../tropeline/characters/builtin/mentions.py
      - ../tropeline/characters/builtin/network.py
      - ../tropeline/characters/builtin/pairs.py
      - ../tropeline/characters/builtin/resolver.py
      - ../tropeline/characters/builtin/weights/config.json
      - ../tropeline/characters/builtin/weights/model.safetensors
      - ../tropeline/characters/given_names.py
      - ../tropeline/characters/lexicon.py
      - ../tropeline/characters/training/markup.py
      - ../tropeline/characters/training/scoring.py
      - ../tropeline/characters/words.py
      - ../tropeline/sources/litbank.py
    params: [fold]
    metrics:
      - ../metrics/coref/builtin.json: {cache: false}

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
