# For the clock and the option reader.
target_link_libraries(match PRIVATE tengen_server PkgConfig::CJSON)
