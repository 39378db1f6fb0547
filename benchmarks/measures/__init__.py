"""One module for each question. Each `measure` gives figures by their keys in results.json."""
