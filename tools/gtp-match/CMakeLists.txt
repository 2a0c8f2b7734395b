target_sources(gtp-match PRIVATE ../match/numbering.c ../match/process.c ../match/schedule.c
                                 ../match/statistics.c)
# For the clock and the option reader.
target_link_libraries(gtp-match PRIVATE tengen_server)
