target_sources(gtp-match PRIVATE ../match/process.c ../match/statistics.c)
# For the clock and the option reader.
target_link_libraries(gtp-match PRIVATE tengen_server)
