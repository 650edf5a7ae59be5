# A stage's params are its section here, joined with the same section of the active profile.
# Avoid YAML anchors: `dvc exp run -S` silently loses a change to a value that two places share.
profile: sample # sample, cpu or paper
seed: 13

profiles:
  sample: # a small model-written corpus, which only shows the pipeline working
    crawl: {mirror: inputs/sample/mirror}
    crawl_tropes:
      source: tvtropes
      synopses: inputs/sample/synopses.csv
      top: 10 # the most frequent tropes make the task; 95 if not given
      max_unmatched: 0.1 # share of titles that may lack a page; 0.7 if not given
      validation_share: 0.2 # 0.13 if not given
      test_share: 0.2 # 0.15 if not given
    crawl_gutenberg:
      query: {language: en, subject: short stories}
    encoder: {name: sentence-transformers/all-MiniLM-L6-v2, revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41}
    word_features: {dimensions: 32, min_count: 2}
    pairs: {caps: {}}
    pair_features:
      encoder: {name: sentence-transformers/all-MiniLM-L6-v2, revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41}
      max_tokens: 256
    runs:
      caps: {train: 8, validation: 4, test: 4}
  cpu: # real results on two cores
    crawl: {mirror: null} # null: TROPELINE_MIRROR if it is set, or else the sources themselves
    crawl_tropes: {source: timos}
    crawl_gutenberg: {ids: inputs/gutenberg-ids.txt} # or your own stories: {folder: inputs/stories}
    encoder: {name: sentence-transformers/all-MiniLM-L6-v2, revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41}
    word_features: {dimensions: 128, min_count: 5}
    pairs:
      caps: {train: 10000, validation: 1000, test: 2000} # adjacent pairs, each used in both orders
    pair_features: # MiniLM, frozen or briefly tuned, says next to nothing about order
      encoder: {name: google-bert/bert-base-uncased, revision: 86b5e0934494bd15c9632b12f734a8a67f723594}
      max_tokens: 64
    runs:
      caps: {train: 2000, validation: 150, test: 400}
  paper: # the papers' encoder and sizes, for a GPU
    crawl: {mirror: null}
    crawl_tropes: {source: timos}
    crawl_gutenberg: {ids: inputs/gutenberg-ids.txt}
    encoder: {name: google-bert/bert-base-uncased, revision: 86b5e0934494bd15c9632b12f734a8a67f723594}
    word_features: {dimensions: 300, min_count: 5}
    pairs: {caps: {}}
    pair_features:
      encoder: {name: google-bert/bert-base-uncased, revision: 86b5e0934494bd15c9632b12f734a8a67f723594}
      max_tokens: 512
    runs:
      caps: {validation: 1000, test: 1000}

crawl:
  contact: null # your email address, for the user agent; TROPELINE_CONTACT keeps it out of git
  max_missing: 0.02 # a crawl fails when it loses more than this share
  edition: 1 # raise it to download everything afresh
  training_permitted_by: [] # sites that reserve their content against training, and gave you permission
  timeout_seconds: 10
  attempts: 3
  backoff_seconds: 2 # doubles with each attempt

# `source: timos` comes with its tropes and splits. These steer `tvtropes`, and `exclude` and `categories` also
# `{source: file, synopses: inputs/my-table.csv}`, which trains on your own texts and tags.
crawl_tropes:
  include: [] # tropes to add to the `top` most frequent
  exclude: [Shout-Out] # tropes that no synopsis shows
  categories: # for scores by category
    Character Trait: [Big Bad, Action Girl, Papa Wolf]
    Role Interaction: [Heroic Sacrifice]
    Situation: [Cassandra Truth]
    Story Line: [Chekhov's Gun, Downer Ending, Heel-Face Turn, Hoist by His Own Petard, Karma Houdini]
  look_up: 2000 # the most frequent names are fetched, to merge their aliases

clean_tropes:
  wrong_plots: [DarkestHour] # films whose synopsis is of another work; dropped unless in the test split

coref:
  backend: builtin # builtin, names (rules alone, no pronouns) or neuralcoref
  python: null # for neuralcoref: the Python 3.7 that has it

word_features:
  file: null # a word2vec file in inputs/word-vectors/, to use instead of training on the synopses
  max_words: 200000
  window: 10
  epochs: 5

pairs:
  min_words: 20 # both paragraphs must be within these limits, which are the order paper's
  max_words: 500
  min_sentences: 3
  max_sentences: 60
  max_repeated: 0.3 # a paragraph is a copy when more of its six-word runs than this stand in earlier ones
  validation_share: 0.1 # of adjacent pairs; whole authors are held out
  test_share: 0.1

runs:
  length: 5 # paragraphs

# The rows to run. Each names a model under `models`, and what it sets differently.
train_tropes:
  random: {model: random}
  prior: {model: prior}
  tfidf: {model: tfidf}
  best: {model: best}
  mulcom: {model: mulcom}
  msrrn_sent: {model: mulcom, streams: [sentence, relation]}
  msrrn_word: {model: mulcom, streams: [word, relation]}
  msrrn: {model: mulcom, streams: [relation]}
  rrn: {model: mulcom, streams: [relation], last_step_only: true}
  bert_frozen: {model: bert_frozen}
  bert_finetuned: {model: bert_finetuned}
  folk: {model: folk}
  folk_fasttext: {model: folk, fasttext: {window: 5, epochs: {sample: 5, cpu: 2, paper: 5}}}

top_tropes: # another row's scores, judged by predicting each film's best tropes
  folk_top7: {row: folk, top: 7}
  folk_fasttext_top7: {row: folk_fasttext, top: 7}

audit_tropes: [best] # `best` rows whose probabilities and evidence are checked

train_order:
  lstm: {model: lstm}
  lstm_gated_cnn: {model: lstm, gated_cnn: 3}
  bert_features: {model: bert_features}
  bert_30: {model: bert_finetuned, max_tokens: 30}
  bert_128: {model: bert_finetuned, max_tokens: 128}
  bert_256: {model: bert_finetuned, max_tokens: 256}
  best: {model: best}
  # What the paper's split leaks:
  bert_30_paper_split: {model: bert_finetuned, max_tokens: 30, split: paper}
  lookup: {model: lookup}
  lookup_paper_split: {model: lookup, split: paper}

# An entry a file in tropeline/tropes/models or tropeline/order/models, which fills that file's Config.
# Any value may be given by profile.
models:
  tropes:
    random: {}
    prior: {}
    tfidf:
      min_films: 3
      length_weight: 0.1
      penalties: [2, 4, 8, 16]
    best:
      min_films: 3
      kernel: {length: 0.006, mean: 0.03, ending: 0.015}
      penalty: 4
      extra_tropes: 50
      pooling: 7
      descriptions: true
    mulcom:
      streams: [word, sentence, relation]
      width: 128
      reasoning_steps: 3
      heads: 4
      dropout: 0.2
      stream_dropout: 0.3
      bert_stream_rate: 0.05
      positive_weight: 2
      training: {epochs: 10, patience: 4, batch_size: 16, learning_rate: 0.002, weight_decay: 0.05}
      seeds: {sample: 1, cpu: 3, paper: 1}
    bert_frozen:
      width: 256
      dropout: 0.5
      positive_weight: 2
      training: {epochs: 15, patience: 4, batch_size: 32, learning_rate: 0.0005, weight_decay: 0.05}
    bert_finetuned:
      classifier:
        width: 256
        dropout: 0.5
        positive_weight: 2
        training: {epochs: 15, patience: 4, batch_size: 32, learning_rate: 0.0005, weight_decay: 0.05}
      tuned_paragraphs: 8
      token_budget: {sample: 10000, cpu: 1000000, paper: null}
      tune_word_embeddings: {sample: false, cpu: false, paper: true}
      dropout: {sample: 0, cpu: 0, paper: 0.1}
      training: {epochs: {sample: 1, cpu: 1, paper: 4}, patience: 2, batch_size: 8, learning_rate: 0.00003}
    folk:
      max_tokens: 1500
      max_words: 5000
      dimensions: {sample: 32, cpu: 128, paper: 300}
      filter_widths: [2, 3, 4, 5]
      filters: {sample: 16, cpu: 128, paper: 1024}
      segments: 20
      emotion_width: 16
      dense: [500, 200]
      dropout: 0.4
      positive_weight: 2
      training: {epochs: 6, patience: 2, batch_size: 16, learning_rate: 0.001}
  order:
    lstm:
      max_words: 20000
      width: {sample: 16, cpu: 64, paper: 256}
      dropout: 0.2
      training: {epochs: 4, patience: 2, batch_size: 32, learning_rate: 0.003}
    bert_features:
      width: 128
      dropout: 0.3
      training: {epochs: 20, patience: 5, batch_size: 64, learning_rate: 0.001, weight_decay: 0.05}
    bert_finetuned:
      classifier:
        width: 128
        dropout: 0.3
        training: {epochs: 20, patience: 5, batch_size: 64, learning_rate: 0.001, weight_decay: 0.05}
      token_budget: {sample: 10000, cpu: 60000, paper: null}
      tune_word_embeddings: {sample: false, cpu: false, paper: true}
      dropout: {sample: 0, cpu: 0, paper: 0.1}
      training:
        epochs: {sample: 1, cpu: 1, paper: 3}
        patience: 2
        batch_size: {sample: 8, cpu: 8, paper: 16}
        learning_rate: {sample: 0.00001, cpu: 0.00001, paper: 0.00002}
    best:
      pretrained: {name: albert/albert-base-v2, revision: 8e2f239c5f8a2c0f253781ca60135db913e5c80c}
      max_tokens: {sample: 64, cpu: 512, paper: 512}
      head_pairs: {sample: 40, cpu: 3000, paper: 20000}
      head_runs: {sample: 8, cpu: 700, paper: 5000}
      penalty: 100
      distant_weight: 0.3
      tune_encoder: {sample: false, cpu: false, paper: true} # after the head is fitted; it takes a GPU
      tuning:
        distant_share: 0.3
        token_budget: null
        tune_word_embeddings: false
        dropout: 0
        training: {epochs: 2, patience: 2, batch_size: 64, learning_rate: 0.00002}
    lookup: {}

evaluate:
  resamples: 1000 # for the bootstrap intervals
  confidence: 0.95
