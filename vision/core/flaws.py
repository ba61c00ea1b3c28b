"""What can be wrong with a whole picture, each with what helps."""

NO_COLOUR = "the picture is black and white, so the colours are guesses: use a colour photo"
TOO_DARK = "the picture is all black: uncover the lens or add light"
HALF_DECODED = "the file is cut short or damaged, so part of the picture is missing: copy or take it again"
