"""From text to words: sentences, tags, dates, names, and which words are verbs."""
