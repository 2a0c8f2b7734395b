target_sources(train PRIVATE ../selfplay/scored_game.c)
# Training need not be bit-exact, and its sums vectorise only when they may be reordered.
target_compile_options(train PRIVATE -ffast-math)
