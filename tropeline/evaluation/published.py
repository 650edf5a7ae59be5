"""The figures of Chang et al. (2021), on tropes, and of Hosseini et al. (2019), on order."""

# Median, mean, least, most and standard deviation, as in the trope paper's Tables 1 and 2.
SYNOPSES = {
    "train": {
        "tropes": [8, 11, 1, 68, 10],
        "tokens": [926, 1326, 141, 12436, 1229],
        "sentences": [39, 59, 8, 666, 61],
        "characters": [25, 33, 0, 273, 28],
        "mentions": [131, 197, 0, 2307, 208],
    },
    "validation": {
        "tropes": [8, 12, 1, 76, 10],
        "tokens": [913, 1294, 175, 15099, 1259],
        "sentences": [37, 57, 8, 1181, 69],
        "characters": [24, 32, 2, 290, 28],
        "mentions": [126, 189, 15, 1959, 203],
    },
    "test": {
        "tropes": [9, 12, 1, 69, 10],
        "tokens": [921, 1305, 180, 11712, 1163],
        "sentences": [39, 58, 9, 757, 60],
        "characters": [25, 32, 3, 231, 26],
        "mentions": [127, 194, 13, 1881, 198],
    },
}
OCCURRENCE = {
    "train": [6.60, 7.84, 4.34, 32.10, 3.96],
    "validation": [6.64, 8.04, 3.50, 33.85, 4.21],
    "test": [7.03, 8.00, 3.63, 34.06, 4.10],
}
TROPES = 95
FILMS = {"train": 4059, "validation": 715, "test": 849}

# Table 3.
OVERLAPS = [
    ("Disney Villain Death", "The Dragon"),
    ("Comically Missing the Point", "Hypocritical Humor"),
    ("Impaled with Extreme Prejudice", "Off with His Head!"),
    ("The Reveal", "Red Herring"),
    ("Hypocritical Humor", "Stealth Pun"),
    ("Badass Boast", "Curb-Stomp Battle"),
    ("Eye Scream", "Off with His Head!"),
    ("Would Hurt a Child", "Papa Wolf"),
]

# Table 4, and the gaps in it that section 6.1 reads as gains.
TROPE_ROWS = {
    "random": {"f1": 13.97, "map": 8.14},
    "bert_frozen": {"f1": 23.22, "map": 16.24},
    "bert_finetuned": {"f1": 23.97, "map": 17.26},
    "folk": {"f1": 19.93, "map": 15.82},
    "folk_top7": {"f1": 20.94, "map": 16.44},
    "folk_fasttext": {"f1": 22.53, "map": 16.35},
    "folk_fasttext_top7": {"f1": 21.27, "map": 16.83},
    "rrn": {"f1": 23.20, "map": 15.90},
    "msrrn": {"f1": 23.53, "map": 16.90},
    "msrrn_word": {"f1": 23.67, "map": 16.31},
    "msrrn_sent": {"f1": 23.93, "map": 17.41},
    "mulcom": {"f1": 25.00, "map": 18.73},
}
TROPE_CLAIMS = [
    ("mulcom", "bert_finetuned"),
    ("mulcom", "bert_frozen"),
    ("mulcom", "folk_fasttext"),
    ("mulcom", "rrn"),
    ("bert_finetuned", "bert_frozen"),
    ("msrrn", "rrn"),
    ("msrrn_word", "msrrn"),
    ("msrrn_sent", "msrrn"),
    ("mulcom", "msrrn"),
    ("mulcom", "msrrn_word"),
    ("mulcom", "msrrn_sent"),
]

# Table 5: the least F1 of any model on the easiest tropes, and the most on the hardest.
DIFFICULTY = {
    "easiest": {
        "Chekhov's Gun": 38.58,
        "Oh, Crap!": 38.50,
        "Foreshadowing": 37.99,
        "Big Bad": 36.07,
        "Deadpan Snarker": 33.61,
    },
    "hardest": {
        "Would Hurt a Child": 12.36,
        "Blatant Lies": 12.95,
        "Cassandra Truth": 13.73,
        "Smug Snake": 14.97,
        "Laser-Guided Karma": 15.22,
    },
}

# Figure 5: two rows, the gap in F1 that marks a trope, and how many tropes each row wins by it.
DUEL = {"mulcom": 8, "bert_finetuned": 2}
DUEL_MARGIN = 7.5

# Figure 6.
ATTENDED_WORDS = {
    "Impaled with Extreme Prejudice": ["scalpel", "kill", "revenge", "escape"],
    "Your Cheating Heart": ["suicide", "murder", "drunk", "sex-cheating"],
}
ATTENDED_FILM = {"title": "Burn After Reading", "trope": "Your Cheating Heart", "character": "Harry"}

# Table 6.
STUDY = {
    "model": {"precision": 35.98, "recall": 22.23, "f1": 27.48},
    "fact only": {"precision": 56.25, "recall": 44.63, "f1": 49.77},
    "fact + commonsense": {"precision": 65.77, "recall": 63.98, "f1": 64.87},
}

# The order paper's Tables 2 and 3. It reads each row as a gain on the one before.
PAIRS = {"train": 294265, "test": 32697, "paragraphs": 239803, "tokens": 160.39, "sentences": 9.31}
ORDER_ROWS = {
    "lstm": {"accuracy": 51.8},
    "lstm_gated_cnn": {"accuracy": 52.4},
    "bert_features": {"accuracy": 63.9},
    "bert_30": {"accuracy": 68.1},
    "bert_128": {"accuracy": 71.7},
    "bert_256": {"accuracy": 84.3},
}
ORDER_CLAIMS = list(zip(list(ORDER_ROWS)[1:], ORDER_ROWS, strict=False))
