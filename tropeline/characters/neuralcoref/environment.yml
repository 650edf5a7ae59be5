# micromamba create -y -p DIR -f environment.yml
channels: [conda-forge]
dependencies:
  - python=3.7
  - pip
  - pip:
      - "--only-binary=:all:"  # the newest sources of spaCy's dependencies do not build on 3.7
      - spacy==2.1.0
      - neuralcoref==4.0
      - https://github.com/explosion/spacy-models/releases/download/en_core_web_sm-2.1.0/en_core_web_sm-2.1.0.tar.gz
