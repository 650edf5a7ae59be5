seed: 13
fold: 0

litbank:
  - url: https://github.com/dbamman/litbank/archive/3e50db0ffc033d7ccbb94f4d88f6b99210328ed8.tar.gz
    members: [coref/tsv/*]
    digest: 2fef31335a7d9b30c0f8022df067a85f86ec10f1f391dea11a9065f4cf13e919
  - url: https://github.com/dbamman/lrec2020-coref/archive/e30de53743d36d1ea2c9e7292c69477fa332713c.tar.gz
    members: [data/litbank_tenfold_splits/*]
    digest: 3cd80550549391edacd1c83d221251f842cc7f823386c373928915a690f1c7cd

train:
  network:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
    window: 256  # word pieces
    longest_mention: 24  # words
    hidden: 128
    dropout: 0.3
  training:
    epochs: 13
    batch_size: 1  # passages
    learning_rate: 1.5e-3
    patience: 13
  encoder_learning_rate: 2.0e-4
  passages: 3  # that a work is cut into
  renamed: 0.7  # share of passages whose people get other names
  genders_swapped: 0.4  # share of those
  as_synopsis: 0.4  # share put in the present tense, with names for some pronouns
  hidden_words: 0.08  # share of words masked
  synopsis_repeats: 3  # in an epoch
