"""The numbers behind the papers' tables and figures, as plain values for JSON. Scores are in percent."""
