"""Stage 3: joins symbols into cards, weighs them against each other, and decides what is sure."""
