# For the option reader.
target_link_libraries(sliding-train PRIVATE tengen_server)
# Training need not be bit-exact, and its sums vectorise only when they may be reordered.
target_compile_options(sliding-train PRIVATE -ffast-math)
